//! Text measured by the font's own advances. Kerning is left out, so widths err a little wide.

use crate::look::Look;

include!(concat!(env!("OUT_DIR"), "/advances.rs"));

fn place_in_font(letter: char) -> Option<usize> {
    ADVANCES.binary_search_by_key(&u32::from(letter), |&(letter, _)| letter.into()).ok()
}

#[cfg(feature = "export")]
pub fn is_in_font(letter: char) -> bool {
    place_in_font(letter).is_some()
}

impl Look {
    /// A letter that the font lacks is drawn in another, and counts as a whole em.
    fn advance(&self, letter: char) -> f32 {
        self.size
            * place_in_font(letter)
                .map_or(1.0, |n| f32::from(ADVANCES[n].1[usize::from(self.bold)]) / STEPS_TO_AN_EM)
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// `text` in lines of at most `room`. A word that is wider still is cut short.
    pub fn wrap(&self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines
                .last_mut()
                .filter(|line| self.width(line) + self.width(" ") + self.width(word) <= room)
            {
                Some(line) => line.extend([" ", word]),
                None => lines.push(self.fit(word, room)),
            }
        }
        lines
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`. A season at its end is kept.
    pub fn fit(&self, text: &str, room: f32) -> String {
        // Room that was made for this very text may have lost a fraction to rounding.
        if self.width(text) <= room + 0.5 {
            return text.to_owned();
        }
        let season = text
            .rfind(' ')
            .map(|space| &text[space..])
            .filter(|last| last.ends_with(|end: char| end.is_ascii_digit()));
        let ending = format!("…{}", season.filter(|season| self.width(season) < room / 2.0).unwrap_or(""));
        let mut left = room - self.width(&ending);
        let fits = |letter: &char| {
            left -= self.advance(*letter);
            left >= 0.0
        };
        text.chars().take_while(fits).chain(ending.chars()).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::look::LABELS;

    #[test]
    fn text_is_cut_only_when_it_is_too_wide() {
        let look = &LABELS[1];
        assert!(look.width("Millwall") < look.width("Wycombe"));
        assert_eq!(look.fit("Hearts", look.width("Hearts")), "Hearts");
        assert!(look.fit("Wolverhampton Wanderers 2019/20", 150.0).ends_with("… 2019/20"));
        let cut = look.fit("Borussia Mönchengladbach", 80.0);
        assert!(cut.starts_with("Borussia") && cut.ends_with('…') && look.width(&cut) <= 80.0, "{cut}");
    }
}
