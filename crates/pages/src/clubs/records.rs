//! Extremes for a writer, each with what an editor will ask: out of how many, and from how many matches.

use std::collections::BTreeSet;

use analysis::{levels::MOVE_LEVEL, style_map::Placed};
use model::{
    Block, Choice, ClubSearch, Dot, Field, Figure, Form, Group, Line, Link, MapAxis, Mark, Measure, Page,
    Problem, Route, Size, Style, Table, Weight,
    settings::{LeagueSettings, LitSettings, RecordSettings},
    words,
};

use super::search::search_box;
use crate::{
    Request,
    draw::{row_axis, xy},
    fitted::Fitted,
    lookup,
    scope::Scope,
};

struct Record {
    id: &'static str,
    title: &'static str,
    measure: Measure,
    highest: bool,
}

const RECORDS: [Record; 4] = [
    Record { id: "most_dominant", title: "most dominant", measure: Measure::Dominance, highest: true },
    Record { id: "most_physical", title: "most physical", measure: Measure::Physical, highest: true },
    Record { id: "most_outshot", title: "most outshot", measure: Measure::Dominance, highest: false },
    Record { id: "cleanest", title: "cleanest", measure: Measure::Physical, highest: false },
];

/// The seasons at the top of one record's list.
struct Leaders<'a> {
    fitted: &'a Fitted<'a>,
    record: &'a Record,
    seasons: Vec<&'a Placed>,
    out_of: usize,
    without: &'a Without,
    /// Each lit club, with its style.
    lit: &'a [(usize, Style)],
}

/// The clubs that are left out.
struct Without {
    clubs: Vec<usize>,
    /// " outside Celtic and Rangers", or empty.
    words: String,
}

pub fn page(request: &Request, settings: &RecordSettings) -> Result<Page, Problem> {
    let (data, address, fitted) = (request.data(), request.address, &Fitted::asked(request, &settings.map)?);
    let is_in_league = |&club: &usize| fitted.map.fitted().any(|placed| placed.row.club == club);
    let mut clubs = lookup::clubs(data, Scope::All, RecordSettings::without(), address)?;
    clubs.retain(is_in_league);
    let names: Vec<&str> = clubs.iter().map(|&club| fitted.club_name(club)).collect();
    let words =
        if clubs.is_empty() { String::new() } else { format!(" outside {}", words::list(&names, "and")) };
    let without = &Without { clubs, words };
    let counts = |placed: &&Placed| !without.clubs.contains(&placed.row.club);
    let out_of = fitted.map.fitted().filter(counts).count();
    if out_of < 2 {
        let why = if without.clubs.is_empty() { "this league has none yet" } else { "too few are left" };
        return Err(Problem::unanswerable(format!("Records need full seasons, and {why}."))
            .about(RecordSettings::without().0));
    }
    settings.lit.checked()?;
    let lit = lookup::clubs(data, Scope::All, LitSettings::club(), address)?;
    let lit: &Vec<_> = &lit.iter().copied().zip(request.club_styles(&lit)).collect();
    let all = RECORDS.each_ref().map(|record| {
        let ranking = fitted.map.ranking(record.measure, record.highest).into_iter();
        Leaders {
            fitted,
            record,
            seasons: ranking.filter(counts).take(settings.count).collect(),
            out_of,
            without,
            lit,
        }
    });
    let lead = "Each season is scored against its own league that year, where 0 is average. Provisional seasons are not counted.";
    let mut page = fitted.page_with_form(all[0].headline(), lead.to_owned());
    page.top.splice(1..1, controls(&all[0], settings.count));
    page.top.push(Block::Links(vec![Link::new(
        "Whose points flatter them?",
        request.in_scope(Route::Results, fitted.spec.scope),
    )]));
    page.blocks = all
        .chunks(2)
        .map(|pair| Block::Cards(pair.iter().map(Leaders::card).collect()))
        .chain(movers(fitted, without, settings.count))
        .collect();
    Ok(page)
}

/// The lists' length, and the clubs to leave out or bring back. A club that fills the first list is offered.
fn controls(Leaders { fitted, seasons, without, .. }: &Leaders, count: usize) -> Vec<Block> {
    let (request, setting) = (fitted.request, RecordSettings::without());
    let here = request.address.with(LeagueSettings::league(), fitted.spec.scope.code(request.data()));
    let leaving_out = |clubs: &mut dyn Iterator<Item = &usize>| {
        clubs.fold(here.without(setting), |address, &club| {
            address.add(setting.0.name, &request.data().clubs[club].id)
        })
    };
    let lengths: BTreeSet<usize> = [10, 25, 50, 100, count].into();
    let lengths = lengths.into_iter().map(|length| Choice::new(length, format!("Top {length}")));
    let search = ClubSearch {
        kept: leaving_out(&mut without.clubs.iter()),
        ..search_box(request, &here, setting, None)
    };
    let bring_back = without.clubs.iter().map(|club| {
        let others = leaving_out(&mut without.clubs.iter().filter(|&other| other != club));
        Link::new(format!("Bring back {}", fitted.club_name(*club)), others)
    });
    let first = seasons[0].row.club;
    let fills_the_list = 3 * seasons.iter().filter(|placed| placed.row.club == first).count() > seasons.len();
    let leave_out = Link::new(
        format!("Leave out {}", fitted.club_name(first)),
        leaving_out(&mut without.clubs.iter().chain([&first])),
    );
    let links: Vec<Link> = bring_back.chain(fills_the_list.then_some(leave_out)).collect();
    let length = Block::Form(Form::new(&here, vec![Field::menu(RecordSettings::count(), count, lengths)]));
    [length, search.into()].into_iter().chain((!links.is_empty()).then_some(Block::Links(links))).collect()
}

impl Leaders<'_> {
    fn name(&self, rank: usize) -> String {
        self.fitted.request.season_name(&self.seasons[rank].row)
    }

    /// "most dominant of 310 full seasons".
    fn honour(&self) -> String {
        format!("{} of {}{}", self.record.title, words::count(self.out_of, "full season"), self.without.words)
    }

    fn margin(&self, placed: &Placed) -> f64 {
        self.fitted.map.measured(placed).margin(self.record.measure)
    }

    fn first_is_clear(&self) -> bool {
        self.fitted.map.differ_beyond_luck(self.seasons[1], self.seasons[0], self.record.measure)
    }

    fn headline(&self) -> String {
        let (club, honour, listed) = (self.seasons[0].row.club, self.honour(), self.seasons.len());
        let club_name = self.fitted.club_name(club);
        let held_by = |club: usize| self.seasons.iter().filter(|placed| placed.row.club == club).count();
        let has_a_rival = self
            .seasons
            .iter()
            .any(|other| other.row.club != club && held_by(other.row.club) >= held_by(club));
        match held_by(club) {
            _ if self.first_is_clear() => format!("{} is the {honour}", self.name(0)),
            held if held == listed => format!("{club_name} have the {held} {honour}"),
            _ if has_a_rival => format!("{} is the {honour}, but not beyond luck", self.name(0)),
            held => format!("{club_name} have {held} of the {listed} {honour}"),
        }
    }

    fn card(&self) -> Vec<Block> {
        let claim = format!(
            "Against its own league, {} is the {}, from {}. Its lead over {} is {} the luck margin.",
            self.name(0),
            self.honour(),
            words::count(self.seasons[0].row.moments.matches as usize, "match"),
            self.name(1),
            if self.first_is_clear() { "beyond" } else { "within" }
        );
        let twin = Table::of((1usize..).zip(&self.seasons))
            .count("rank", "Rank", |(rank, _)| rank)
            .text("season", "Season", |(_, placed)| self.fitted.season_cell(placed))
            .score("score", "Score", |(_, placed)| placed.score(self.record.measure))
            .number("margin", "Margin", 2, |(_, placed)| self.margin(placed))
            .count("matches", "Matches", |(_, placed)| placed.row.moments.matches)
            .count("of", "Of", |_| self.out_of)
            .titled(self.record.id, words::capitalised(self.record.title) + &self.without.words);
        vec![Figure { twin: Some(twin), ..self.chart() }.into(), Block::Text(claim)]
    }

    /// Each season's score, with its luck margin.
    fn chart(&self) -> Figure {
        let (Record { id, title, measure, .. }, mut reach) = (self.record, vec![0.0]);
        let y = row_axis((0..self.seasons.len()).map(|rank| self.name(rank)));
        let mut figure =
            Figure::new(id, format!("The {title} seasons{}", self.without.words), Default::default(), y);
        for (row, &placed) in (0u16..).map(f64::from).zip(&self.seasons) {
            let (score, margin) = (placed.score(*measure), self.margin(placed));
            let (tip, href) = self.fitted.tip(placed);
            let lit = self.lit.iter().find(|(club, _)| *club == placed.row.club);
            let lit = lit.map(|&(club, style)| Group::new(self.fitted.club_name(club), style));
            let group = lit.as_ref().unwrap_or(&self.fitted.groups[placed.group]);
            figure.marks.extend(lit.as_ref().map(|_| Mark::Ring(xy(score, row))));
            let tip = format!("{tip}\n{} {} ± {margin:.2}", measure.title(), words::signed(score, 2));
            let bar = vec![xy(score - margin, row), xy(score + margin, row)];
            reach.extend(bar.iter().map(|end| end.0));
            figure.marks.push(Mark::Line(Line::new(bar, Style::MUTED, Weight::Normal)));
            figure.marks.push(Mark::Dot(Dot {
                tip,
                href,
                ..Dot::new(xy(score, row), group.style, Weight::Strong)
            }));
            if !figure.legend.contains(group) {
                figure.legend.push(group.clone());
            }
        }
        let (size, note) =
            (Size::Rows(self.seasons.len() as u16 + 1), "Grey bars are the luck margin.".to_owned());
        Figure { x: MapAxis::Score(*measure).around(reach), size, note, ..figure }
    }
}

fn movers(fitted: &Fitted, without: &Without, count: usize) -> Vec<Block> {
    let mut all = fitted.map.moves();
    all.retain(|step| !without.clubs.contains(&step.to.row.club));
    let real: Vec<_> = all.iter().filter(|step| step.is_beyond_luck).collect();
    let table = Table::of((1usize..).zip(&real).take(count))
        .count("rank", "Rank", |(rank, _)| rank)
        .count("of", "Of", |_| all.len())
        .text("season", "Season", |(_, step)| fitted.season_cell(step.to))
        .text("since", "Since", |(_, step)| step.from.row.season)
        .number("move", "Move", 2, |(_, step)| step.distance)
        .scores(fitted.map.lens.axes, |(_, step), axis| step.to.score(axis) - step.from.score(axis))
        .text("matches", "Matches", |(_, step)| {
            format!("{} and {}", step.from.row.moments.matches, step.to.row.moments.matches)
        })
        .titled("movers", format!("Furthest moves on the map{}", without.words));
    let text = format!(
        "Of {} by a club{} from one full season to the next in the same division, {} beyond luck at the {} level. Only those are ranked.",
        words::count(all.len(), "move"),
        without.words,
        if real.len() == 1 { "1 is".to_owned() } else { format!("{} are", words::thousands(real.len())) },
        words::percent(MOVE_LEVEL)
    );
    let table = (!real.is_empty()).then(|| table.into());
    [Block::heading("movers", "Biggest movers"), Block::Text(text)].into_iter().chain(table).collect()
}
