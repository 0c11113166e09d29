/// A format as a user would fill it in.
pub struct Template {
    pub id: &'static str,
    pub title: &'static str,
    /// A header and made-up rows.
    pub csv: &'static str,
    /// The columns that a user may match their own to: the heading, and what it holds.
    pub columns: &'static [(&'static str, &'static str)],
    /// How many of those, from the first, it cannot do without.
    pub required: usize,
}

pub const TEMPLATES: [Template; 7] = [
    Template {
        id: "matches",
        title: "Match results",
        csv: "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,HC,AC,HF,AF,HY,AY\n\
              My League,2025-08-02,Northtown,Southtown,2,1,14,9,6,3,7,4,11,13,1,2\n",
        required: 5,
        columns: &[
            ("Date", "Date"),
            ("HomeTeam", "Home club"),
            ("AwayTeam", "Away club"),
            ("FTHG", "Home goals"),
            ("FTAG", "Away goals"),
            ("Div", "League (optional)"),
            ("HS", "Home shots"),
            ("AS", "Away shots"),
            ("HST", "Home shots on target"),
            ("AST", "Away shots on target"),
            ("HC", "Home corners"),
            ("AC", "Away corners"),
            ("HF", "Home fouls"),
            ("AF", "Away fouls"),
            ("HY", "Home yellow cards"),
            ("AY", "Away yellow cards"),
        ],
    },
    Template {
        id: "team-stats",
        title: "Team stats for playing styles",
        csv: "date,competition,team,passes,accurate_passes,forward_passes,progressive_passes,final_third_passes,\
              possession_pct,passes_per_possession,avg_pass_length,match_tempo,positional_attacks,counterattacks,\
              recoveries,recoveries_medium,recoveries_high,losses,losses_medium,losses_high,clearances,ppda\n\
              2025-08-02,My League,Northtown,450,370,150,70,55,52.5,4.1,19.2,16.3,28,3,80,32,11,105,38,48,17,10.4\n",
        required: 21,
        columns: &[
            ("date", "Date"),
            ("team", "Team"),
            ("passes", "Passes"),
            ("accurate_passes", "Accurate passes"),
            ("forward_passes", "Forward passes"),
            ("progressive_passes", "Progressive passes"),
            ("final_third_passes", "Passes to the final third"),
            ("possession_pct", "Possession, %"),
            ("passes_per_possession", "Passes per possession"),
            ("avg_pass_length", "Average pass length"),
            ("match_tempo", "Match tempo"),
            ("positional_attacks", "Positional attacks"),
            ("counterattacks", "Counterattacks"),
            ("recoveries", "Recoveries"),
            ("recoveries_medium", "Recoveries, middle third"),
            ("recoveries_high", "Recoveries, final third"),
            ("losses", "Losses"),
            ("losses_medium", "Losses, middle third"),
            ("losses_high", "Losses, final third"),
            ("clearances", "Clearances"),
            ("ppda", "PPDA"),
            ("competition", "Competition (optional)"),
        ],
    },
    Template {
        id: "player-stats",
        title: "Player stats for roles",
        csv: "Date,League,Team,Opposition,Venue,Player ID,Player,Position,Substitute On,Substitute Off,Time Played,\
              Goals,Successful Passes,Unsuccessful Passes,Tackles Won,Tackles Lost\n\
              2025-08-02,My League,Northtown,Southtown,Home,9,Number Nine,Forward,0,0,90,1,18,6,1,0\n",
        required: 5,
        columns: &[
            ("Date", "Date"),
            ("Player ID", "Player id"),
            ("Player", "Player name"),
            ("Team", "Team"),
            ("Time Played", "Minutes played"),
            ("Position", "Position (optional)"),
            ("League", "League (optional)"),
            ("Venue", "Home or away (optional)"),
        ],
    },
    Template {
        id: "table",
        title: "Any table",
        csv: "Name,Goals,Passes,Tackles\nNorthtown,61,15200,590\nSouthtown,38,11900,720\nEasttown,45,13100,655\n",
        required: 0,
        columns: &[],
    },
    Template {
        id: "club-names",
        title: "Club names",
        csv: "country,name,aliases,nicknames,from,to,colours\nScotland,Northtown Athletic,Northtown|N'town Ath,The Northies,,,#7a1f3d|#6cabdd\n",
        required: 0,
        columns: &[],
    },
    Template {
        id: "league-rules",
        title: "League rules",
        csv: "league,from,to,rule,club,value,opponent,meeting,source\n\
              My League,2025/26,,tie-breaks,,head-to-head points|goal difference|goals,,,League handbook\n\
              My League,2025/26,,deduction,Northtown,6,,,\n\
              My League,2025/26,,awarded,Northtown,0:3,Southtown,,\n",
        required: 0,
        columns: &[],
    },
    Template {
        id: "managers",
        title: "Managers",
        csv: "club,manager,from,to\nNorthtown,First Manager,2023-07-01,2025-10-19\nNorthtown,Second Manager,2025-10-20,\n",
        required: 0,
        columns: &[],
    },
];
