//! Extremes for a writer, each with what an editor will ask: out of how many, and from how many matches.

use analysis::{levels::MOVE_LEVEL, style_map::Placed};
use model::{
    Block, Dot, Figure, Line, MapAxis, Mark, Measure, Page, Problem, Size, Style, Table, Weight,
    settings::MapSettings, words,
};

use crate::{
    Request,
    draw::{row_axis, xy},
    fitted::Fitted,
};

const LISTED: usize = 10;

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
}

pub fn page(request: &Request, settings: &MapSettings) -> Result<Page, Problem> {
    let fitted = &Fitted::asked(request, settings)?;
    let out_of = fitted.map.fitted().count();
    if out_of < 2 {
        return Err(Problem::unanswerable("Records need full seasons, and this league has none yet."));
    }
    let all = RECORDS.each_ref().map(|record| {
        let seasons = fitted.map.ranking(record.measure, record.highest).into_iter().take(LISTED).collect();
        Leaders { fitted, record, seasons, out_of }
    });
    let lead = "Scores are standard deviations from a side’s own league that season. Provisional seasons are not counted.";
    let mut page = fitted.page_with_form(all[0].headline(), lead.to_owned());
    page.blocks = all
        .chunks(2)
        .map(|pair| Block::Cards(pair.iter().map(Leaders::card).collect()))
        .chain(movers(fitted))
        .collect();
    Ok(page)
}

impl Leaders<'_> {
    fn name(&self, rank: usize) -> String {
        self.fitted.request.season_name(&self.seasons[rank].row)
    }

    /// "most dominant of 310 full seasons".
    fn honour(&self) -> String {
        format!("{} of {}", self.record.title, words::count(self.out_of, "full season"))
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
        match self.seasons.iter().filter(|placed| placed.row.club == club).count() {
            _ if self.first_is_clear() => format!("{} is the {honour}", self.name(0)),
            held if held == listed => format!("{club_name} have the {held} {honour}"),
            1 => format!("{} is the {honour}, but not beyond luck", self.name(0)),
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
            .titled(self.record.id, words::capitalised(self.record.title));
        vec![Figure { twin: Some(twin), ..self.chart() }.into(), Block::Text(claim)]
    }

    /// Each season's score, with its luck margin.
    fn chart(&self) -> Figure {
        let (Record { id, title, measure, .. }, mut reach) = (self.record, vec![0.0]);
        let y = row_axis((0..self.seasons.len()).map(|rank| self.name(rank)));
        let mut figure = Figure::new(id, format!("The {title} seasons"), Default::default(), y);
        for (row, &placed) in (0u16..).map(f64::from).zip(&self.seasons) {
            let (score, margin) = (placed.score(*measure), self.margin(placed));
            let ((tip, href), group) = (self.fitted.tip(placed), &self.fitted.groups[placed.group]);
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

fn movers(fitted: &Fitted) -> Vec<Block> {
    let all = fitted.map.moves();
    let real: Vec<_> = all.iter().filter(|step| step.is_beyond_luck).collect();
    let table = Table::of((1usize..).zip(&real).take(LISTED))
        .count("rank", "Rank", |(rank, _)| rank)
        .count("of", "Of", |_| all.len())
        .text("season", "Season", |(_, step)| fitted.season_cell(step.to))
        .text("since", "Since", |(_, step)| step.from.row.season)
        .number("move", "Move", 2, |(_, step)| step.distance)
        .scores(fitted.map.lens.axes, |(_, step), axis| step.to.score(axis) - step.from.score(axis))
        .text("matches", "Matches", |(_, step)| {
            format!("{} and {}", step.from.row.moments.matches, step.to.row.moments.matches)
        })
        .titled("movers", "Furthest moves on the map");
    let text = format!(
        "Of {} by a club from one full season to the next in the same division, {} beyond luck at the {} level. Only those are ranked.",
        words::count(all.len(), "move"),
        if real.len() == 1 { "1 is".to_owned() } else { format!("{} are", words::thousands(real.len())) },
        words::percent(MOVE_LEVEL)
    );
    let table = (!real.is_empty()).then(|| table.into());
    [Block::heading("movers", "Biggest movers"), Block::Text(text)].into_iter().chain(table).collect()
}
