//! Every player in a table, with an id that no filter changes.

use std::sync::Arc;

use analysis::roles::table::{Member, by_subject, columns::name_column};
use model::{Entry, NumberTable, Position, Problem, Trait};

use super::{members::Members, question::Shape};
use crate::{Request, atlas::make_unique, roles::atlas::player_entry};

pub struct Roster {
    pub entries: Vec<Entry>,
    /// Each row's place among them.
    places: Vec<usize>,
}

impl Roster {
    /// Of the table at a place among the data's.
    pub fn remembered(request: &Request, place: usize) -> Result<Arc<Self>, Problem> {
        let (table, shape) = (&request.data().tables[place], Shape::remembered(request, place)?);
        request.library.remember(&place, || Ok((Self::of(table, &shape), 250 * table.lines.len())))
    }

    fn of(table: &NumberTable, shape: &Shape) -> Self {
        let rows: Vec<usize> = (0..table.lines.len()).collect();
        let grouped = if shape.can_average {
            by_subject(table, &rows)
        } else {
            rows.iter().map(|&row| vec![row]).collect()
        };
        let all: Vec<Member> = grouped.into_iter().map(|rows| Member { rows, played: f64::NAN }).collect();
        let members = Members { table, all: &all, clock: None };
        let is_full_name = |heading: &str| ["fullname", "longname"].contains(&&*ingest::key(heading));
        let full_names = table.texts.iter().find(|column| is_full_name(&column.heading));
        let entry = |(n, name): (usize, String)| {
            let (position, team) = (members.position(n), members.describe(Trait::Team, n));
            let detail =
                [position.map_or("", Position::name), &team].join(", ").trim_matches([',', ' ']).to_owned();
            let names = [
                &*members.describe(Trait::Player, n),
                full_names.map_or("", |column| &column.cells[all[n].rows[0]]),
            ];
            let entry = player_entry(ingest::slug(&name), names, detail, position);
            // The name may have gained a season or a team, and must still be found without.
            let keys = if name == names[0] {
                entry.keys
            } else {
                format!("{}|{}", model::search::plain(names[0]), entry.keys)
            };
            Entry { name, keys, ..entry }
        };
        let names = members.names(name_column(table), shape.ids.first().copied());
        let mut entries: Vec<Entry> = names.into_iter().enumerate().map(entry).collect();
        make_unique(entries.iter_mut().map(|entry| &mut entry.id));
        let mut places = rows;
        for (n, member) in all.iter().enumerate() {
            member.rows.iter().for_each(|&row| places[row] = n);
        }
        Self { entries, places }
    }

    pub fn id(&self, row: usize) -> &str {
        &self.entries[self.places[row]].id
    }
}
