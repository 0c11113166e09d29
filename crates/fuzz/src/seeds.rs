//! Small made-up inputs for the fuzzer to start from.

use ingest::Format;
use zip::CompressionMethod;

use crate::{
    Target,
    workbooks::{ods_content, xlsb_sheet, xlsx_sheet, zipped},
};

const ADDRESSES: [&str; 13] = [
    "/?league=SC0&groups=2&club=a&pick=a-2025-26&trail=on&from=2025&to=2025&zoom=2_0.5_0.5&seed=1",
    "/?league=all&pick=b-2025-26&near=SC0&near_from=2020&near_to=2030&other_clubs=on&provisional=on&count=3",
    "/?sort=2&descending=on&page=1&q=b",
    "/findings?groups=3&resamples=2&scale=pooled",
    "/walk?groups=2&start=1&step=1",
    "/club?club=A",
    "/compare?a=a&a_season=2025-26&b=b&b_season=25%2F26",
    "/records?league=Scottish+Premiership",
    "/form?club=a&season=2025&date=2025-10-01",
    "/trajectories?groups=2&position=on&club=a&season=2025-26",
    "/styles?competition=all&hold_out=none&resamples=2",
    "/players?preset=strikers&groups=2&by=player&position=any&slot=any&team=T0&top=2&venue=home&played=any\
     &min_games=1&per=90&family=passing&weights=passing%3D2,goals:1&rates=on&balance=on&features=on",
    "/cluster?table=1&groups=2&column=x&column=y&name=Name&scaling=unit",
];

/// `count` numbers from `least` to `least + 10`, which look unrelated from row to row.
fn numbers(row: usize, count: usize, least: usize) -> String {
    let number = |column: usize| (least + (row + 3) * (row + 7 * column + 5) % 97 % 11).to_string();
    (0..count).map(number).collect::<Vec<_>>().join(",")
}

fn file(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    [header.to_owned()].into_iter().chain((0..rows).map(row)).map(|line| line + "\n").collect()
}

fn template(id: &str) -> &'static str {
    Format::with_id(id).expect("a format's id").template
}

fn header(id: &str) -> &'static str {
    template(id).lines().next().expect("a template has a header")
}

/// Four clubs, each with a full season.
pub fn matches() -> String {
    file(header("matches"), 60, |n| {
        let [home, away] = [n % 4, (n + 1 + n / 4 % 3) % 4].map(|club| ["A", "B", "C", "D"][club]);
        let (goals, shots, rest) = (numbers(n, 2, 0), numbers(n + 1, 2, 11), numbers(n + 2, 8, 1));
        format!("SC0,{}/{}/25,{home},{away},{goals},{shots},{rest}", 1 + n % 20, 9 + n / 20)
    })
}

pub fn team_stats() -> String {
    file(header("team-stats"), 120, |n| {
        format!("2025-09-{},L,T{},{},{}", 1 + n / 12, n % 12, numbers(n, 1, 80), numbers(n + 1, 18, 1))
    })
}

pub fn player_stats() -> String {
    file(header("player-stats"), 24, |n| {
        let (day, player, stats) = (1 + n / 8, n % 8, numbers(n, 5, 0));
        format!("2025-09-{day},L,T{},T{},Home,{player},P{player},Forward,0,0,90,{stats}", n % 2, 1 - n % 2)
    })
}

pub fn table() -> String {
    file("Name,x,y,z", 8, |n| format!("Row {n},{}", numbers(n, 3, 0)))
}

fn season_totals() -> String {
    file(",,,,,Short,Short,,\nPlayer,Pos,Squad,Age,Min,Cmp,Cmp%,Apps,Value", 9, |n| {
        format!(
            "P{n}\\p-{n},DF,eng T{},2{n}-100,{},{},{n} (2),€{n}m",
            n % 2,
            40 + 400 * n,
            numbers(n, 2, 20 * n)
        )
    })
}

fn match_log() -> String {
    file("date,team,opponent,season,poss,passes", 12, |n| {
        format!("2025-09-{},T{},X,2526,{}%,{n}/20 (80%)", 1 + n, n % 4, 40 + n)
    })
}

impl Target {
    pub fn seeds(self) -> Vec<Vec<u8>> {
        let saved_two_ways = |texts: &[&str]| {
            let continental =
                |text: &str| format!("A title\r\n\r\n{}", text.replace(',', ";").replace('.', ","));
            texts.iter().flat_map(|&text| [text.into(), continental(text).into()]).collect()
        };
        match self {
            Self::Text(Format { id: "matches", .. }) => saved_two_ways(&[
                template("matches"),
                &matches(),
                "Country,League,Season,Date,Home,Away,HG,AG\nX,Y,2012,25 Mar 2012,\"É, a\",B,1,0\n",
                "Date,Season,home,visitor,hgoal,vgoal,division,tier\n1991-08-17,1991,Man City,Leeds,1,0,1,1\n",
                "Round,Comp,Season,Date,Home,xG,Score,xG,Away,Status\n1,L,2122,mar. 20/08/2021,A,1.5,2–1,0.5,B,complete\n\
                 Final,L Fizz,2122,2022-05-01,B,,(4) 1–1 (3),,A,\n2,L,2021,2021-01-01,A,,0-0,,B,NS\n",
            ]),
            Self::Text(Format { id: "team-stats", .. }) => saved_two_ways(&[template("team-stats"), &team_stats()]),
            Self::Text(Format { id: "player-stats", .. }) => saved_two_ways(&[
                template("player-stats"),
                &player_stats(),
                "Date,Player ID,Player Surname,Player Forename,Team,Position Id,Team Formation,\
                 Position in Formation,Starts,Minutes,Goals\n13/08/2011,1,B,A,T,6,2,9,1,90,1\n",
            ]),
            Self::Text(Format { id: "table", .. }) => {
                saved_two_ways(&[&table(), "Id,Name,a,b\n1,x,(1.5),5%\n2,y,-,€3\nTotal,,1,2\n", &season_totals(), &match_log()])
            }
            Self::Text(Format { id: "club-names", .. }) => saved_two_ways(&[
                template("club-names"),
                "country,name,aliases,nicknames\nScotland,A,B|Hearts,x\n",
            ]),
            Self::Text(Format { id: "league-rules", .. }) => saved_two_ways(&[
                "league,from,to,rule,club,value,opponent,meeting\nSC0,2025/26,,deduction,A,6\n\
                     SC0,2025/26,,awarded,A,0:0 home win,B,2\nSC0,2025/26,,expunged,C\nSC0,2025/26,,position,B,1\n\
                     SC0,2025/26,,tie-breaks,,head-to-head points|wins\nSC0,2024/25,,split,,after 5: 2 halved|2\n\
                SC0,2020,2030,split,,\nSC0,2025,,points per game,,\nSC0,25/26,,matches,,30\n\
                SC0,2025,,points for a win,,2\nSC0,2025,,official,,\n",
            ]),
            Self::Text(Format { id: "managers", .. }) => saved_two_ways(&[
                template("managers"),
                "club,manager,from,to\nA,The First,2020-07-01,2025-09-20\nA,De Second,20 Sep 2025,present\nB,Third,13/08/2025,\n",
            ]),
            Self::Text(format) => saved_two_ways(&[format.template]),
            Self::Html => vec![
                "<html><table><caption>A</caption><tr><th rowspan=2>Squad<th colspan=2>Short<tr><th>Cmp<th>Att\
                 <tr><td><a>A &amp; B</a><td>1,200<td>9<tr><td>C<br>D<td>3<td>4</table><script>x</script>\
                 <table><tr><td><table><tr><td>x<td>y<tr><td>1<td>2</table></table>"
                    .into(),
            ],
            Self::OpenDocument => vec![
                ods_content(template("matches")).into(),
                ods_content(template("table"))
                    .replace("<table:table-row>", r#"<table:table-row table:number-rows-repeated="2">"#)
                    .replace("</text:p>", r#"<text:s text:c="2"/></text:p>"#)
                    .replace("</table:table-row>", r#"<table:table-cell table:number-columns-repeated="9"/></table:table-row>"#)
                    .into(),
            ],
            Self::BinaryWorkbook => vec![xlsb_sheet(template("matches")), xlsb_sheet(template("table"))],
            Self::Workbook => vec![
                include_bytes!("../seeds/made-up.xls").to_vec(),
                xlsx_sheet(template("matches")).into(),
                xlsx_sheet(template("table")).into(),
            ],
            Self::Archive => {
                let inner =
                    zipped(CompressionMethod::Deflated, &[("a/SC0.csv", template("matches").as_bytes())]);
                let files =
                    [("t.csv", template("table").as_bytes()), ("in.zip", &inner), ("__MACOSX/x", b"x")];
                vec![
                    zipped(CompressionMethod::Stored, &files),
                    inner,
                    include_bytes!("../seeds/made-up.csv.gz").to_vec(),
                ]
            }
            Self::Address => ADDRESSES.map(Vec::from).into(),
        }
    }
}
