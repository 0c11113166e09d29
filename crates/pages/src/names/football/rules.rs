//! The names that a coach would use, and what a group must do to earn each.

use analysis::roles::skills::Skill::{self, *};

use super::kinds::Kind::{self, *};

/// Against the players of the same kind.
#[derive(Clone, Copy)]
pub enum Need {
    /// More than any other group of them.
    Most(Skill),
    Fewest(Skill),
    More(Skill),
    /// By twice as much as that.
    MuchMore(Skill),
    Fewer(Skill),
    /// These two also hold where the data lacks the skill.
    NoMore(Skill),
    NoFewer(Skill),
    /// It stands out further in the first than in the second, or the data lacks the second.
    Above(Skill, Skill),
}

use Need::*;

pub struct Rule {
    pub kind: Kind,
    pub name: &'static str,
    /// It follows the kind's noun.
    pub gloss: &'static str,
    /// Any one list will do, and the first that is met is cited.
    pub needs: &'static [&'static [Need]],
}

const fn rule(
    kind: Kind,
    name: &'static str,
    gloss: &'static str,
    needs: &'static [&'static [Need]],
) -> Rule {
    Rule { kind, name, gloss, needs }
}

const PLAYS_THE_BALL: &[&[Need]] =
    &[&[Most(Passes)], &[Most(ProgressivePasses), NoFewer(Passes), Above(ProgressivePasses, LongPasses)]];
const WINS_THE_BALL: &[&[Need]] =
    &[&[Most(Tackles)], &[Most(Interceptions), NoFewer(Tackles)], &[Most(Recoveries), NoFewer(Tackles)]];
const CREATES: &[&[Need]] = &[&[Most(KeyPasses)], &[Most(Assists), NoFewer(KeyPasses)]];

/// The earlier rules choose first.
#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    rule(Goalkeeper, "Busy shot-stoppers", "who have many saves to make", &[&[Most(Saves)]]),
    rule(Goalkeeper, "Short-passing goalkeepers", "who seldom kick long", &[&[Fewest(LongPasses), NoFewer(Passes)]]),
    rule(Goalkeeper, "Long-kicking goalkeepers", "who kick long", &[&[Most(LongPasses)]]),
    rule(Goalkeeper, "Ball-playing goalkeepers", "who join in the passing", &[&[Most(Passes)]]),
    rule(Goalkeeper, "Commanding goalkeepers", "who come off their line", &[&[Most(Claims)]]),
    rule(Goalkeeper, "Sheltered goalkeepers", "who have few saves to make", &[&[Fewest(Saves)]]),

    rule(CentreBack, "Ball-playing centre-backs", "who start the passing", PLAYS_THE_BALL),
    rule(CentreBack, "Stopper centre-backs", "who head and clear it away", &[&[Most(Clearances), NoFewer(Aerials)], &[Most(Aerials), NoFewer(Clearances)]]),
    rule(CentreBack, "Front-foot centre-backs", "who step out to win the ball", WINS_THE_BALL),
    rule(CentreBack, "No-frills centre-backs", "who leave the passing to others", &[&[Fewest(Passes)]]),

    rule(FullBack, "Attacking full-backs", "who get forward and create", &[&[Most(Crosses)], &[Most(KeyPasses), NoFewer(Crosses)]]),
    rule(FullBack, "Ball-playing full-backs", "who see much of the ball", &[&[Most(Passes)]]),
    rule(FullBack, "Defensive full-backs", "who do less in attack", &[&[Fewest(Crosses), NoMore(KeyPasses)], &[Fewest(KeyPasses), NoMore(Crosses)], &[Fewest(Assists), NoMore(Crosses)]]),
    rule(FullBack, "Ball-winning full-backs", "who win the ball back", WINS_THE_BALL),

    rule(Defender, "Attacking defenders", "who get forward and create", &[&[Most(KeyPasses)], &[Most(Carries)], &[Most(Assists)]]),
    rule(Defender, "Ball-playing defenders", "who start the passing", PLAYS_THE_BALL),
    rule(Defender, "Stoppers", "who head and clear it away", &[&[Most(Clearances), NoFewer(Aerials)], &[Most(Aerials), NoFewer(Clearances)]]),
    rule(Defender, "Ball-winning defenders", "who win the ball back", WINS_THE_BALL),

    rule(Midfielder, "Advanced playmakers", "who make the chances", &[&[Most(KeyPasses), NoFewer(Passes), Above(KeyPasses, Passes)], &[Most(Assists), NoFewer(Passes), NoFewer(KeyPasses)]]),
    rule(Midfielder, "Deep playmakers", "who run the passing from further back", &[&[Most(Passes), NoMore(Shots), NoMore(Goals), Above(Passes, Assists)], &[Most(ProgressivePasses), NoMore(Shots), NoMore(Goals), NoFewer(Passes)]]),
    rule(Midfielder, "Playmakers", "who run the passing", &[&[Most(Passes)]]),
    rule(Midfielder, "Ball-winners", "who win the ball back", WINS_THE_BALL),
    rule(Midfielder, "Wingers", "who take players on and cross", &[&[More(Dribbles), MuchMore(Crosses)]]),
    rule(Midfielder, "Box-to-box midfielders", "who work at both ends", &[&[More(Tackles), More(Shots)], &[More(Tackles), More(BoxTouches)]]),
    rule(Midfielder, "Attacking midfielders", "who get into scoring positions", &[&[More(Shots)], &[More(BoxTouches)], &[More(Goals)]]),
    rule(Midfielder, "Holding midfielders", "who screen the defence", &[&[More(Interceptions), NoMore(Shots), Above(Interceptions, Aerials)], &[More(Tackles), NoMore(Shots), Above(Tackles, Aerials)]]),
    rule(Midfielder, "Physical midfielders", "who win the ball in the air", &[&[More(Aerials)]]),
    rule(Midfielder, "Wide midfielders", "who supply the crosses", &[&[More(Crosses)]]),
    rule(Midfielder, "Creative midfielders", "who make chances", &[&[More(KeyPasses)], &[More(Assists), NoFewer(KeyPasses)]]),

    rule(Forward, "Target men", "who win the ball in the air", &[&[Most(Aerials), NoMore(Dribbles)]]),
    rule(Forward, "Wide forwards", "who take players on and cross", &[&[Most(Crosses), More(Dribbles), Above(Crosses, KeyPasses), Above(Crosses, Goals)]]),
    rule(Forward, "Creative forwards", "who make chances for others", &[&[Most(KeyPasses), NoFewer(Passes), Above(KeyPasses, Goals)], &[Most(Assists), NoFewer(KeyPasses), Above(Assists, Goals)]]),
    rule(Forward, "Goalscorers", "who shoot and score", &[&[More(Goals), NoFewer(Shots)]]),
    rule(Forward, "Wide forwards", "who take players on and cross", &[&[More(Crosses), NoFewer(Dribbles)]]),
    rule(Forward, "Dribbling forwards", "who take players on", &[&[More(Dribbles)]]),
    rule(Forward, "Poachers", "who shoot, and do little passing", &[&[More(Shots), Fewer(Passes)]]),
    rule(Forward, "Link forwards", "who join in the passing", &[&[More(Passes)]]),
    rule(Forward, "Ball-winning forwards", "who win the ball back", WINS_THE_BALL),

    rule(Mixed, "Goalscorers", "who shoot and score", &[&[Most(Goals), NoFewer(Shots)]]),
    rule(Mixed, "Creators", "who make the chances", CREATES),
    rule(Mixed, "Ball-winners", "who win the ball back", WINS_THE_BALL),
    rule(Mixed, "Passers", "who see much of the ball", &[&[Most(Passes)]]),
    rule(Mixed, "Dribblers", "who take players on", &[&[Most(Dribbles)]]),
    rule(Mixed, "Crossers", "who supply the crosses", &[&[Most(Crosses)]]),
];
