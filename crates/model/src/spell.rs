use std::ops::RangeInclusive;

use crate::{Day, Stint};

/// A manager's time at a club.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spell {
    pub club: usize,
    pub manager: String,
    pub days: RangeInclusive<Day>,
    /// Its parts of the built-in seasons that it shared with another.
    pub stints: Vec<Stint>,
    /// It is from the user's files.
    pub is_own: bool,
}

impl Spell {
    pub fn meets(&self, days: &RangeInclusive<Day>) -> bool {
        self.days.start() <= days.end() && days.start() <= self.days.end()
    }

    /// Which of one club's spells had the match on `day`. A caretaker within a longer spell has it, and
    /// on the day of a change the manager who left does, since those follow a match.
    pub fn on(spells: &[Self], day: Day) -> Option<&Self> {
        let in_post = spells.iter().filter(|spell| spell.days.contains(&day));
        in_post.max_by_key(|spell| (*spell.days.end() == day, spell.days.start()))
    }

    /// "Klopp", "ten Hag". A name of three words or more is kept whole, since any of them may be the surname.
    pub fn surname(&self) -> &str {
        const PARTICLES: [&str; 8] = ["da", "de", "del", "di", "dos", "le", "ten", "van"];
        let Some((_, rest)) = self.manager.split_once(' ') else { return &self.manager };
        match rest.split_once(' ') {
            Some((second, _)) if !PARTICLES.iter().any(|word| word.eq_ignore_ascii_case(second)) => {
                &self.manager
            }
            _ => rest,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(month: u8) -> Day {
        Day { year: 2020, month, day: 1 }
    }

    fn spell(manager: &str, from: u8, to: u8) -> Spell {
        Spell {
            club: 0,
            manager: manager.to_owned(),
            days: day(from)..=day(to),
            stints: Vec::new(),
            is_own: true,
        }
    }

    #[test]
    fn each_match_has_one_manager() {
        let spells = [spell("First", 2, 5), spell("Second", 5, 11), spell("Caretaker", 7, 8)];
        let managers =
            [1, 2, 5, 6, 7, 8, 9, 12].map(|month| Spell::on(&spells, day(month)).map_or("", Spell::surname));
        assert_eq!(managers, ["", "First", "First", "Second", "Caretaker", "Caretaker", "Second", ""]);
    }

    #[test]
    fn a_surname_keeps_its_particle() {
        let spells = ["Jürgen Klopp", "Erik ten Hag", "Nuno Espírito Santo"].map(|name| spell(name, 1, 2));
        assert_eq!(spells.each_ref().map(Spell::surname), ["Klopp", "ten Hag", "Nuno Espírito Santo"]);
    }
}
