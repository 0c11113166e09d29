use leptos::prelude::*;

/// The sources of the built-in figures, and their terms.
pub fn credits() -> AnyView {
    view! {
        <p id="terms">
            "Match figures are computed from "<a href="https://www.football-data.co.uk/">"football-data.co.uk"</a>
            " (Joseph Buchdahl; see its terms) and "<a href="https://github.com/jalapic/engsoccerdata">"engsoccerdata"</a>
            " (James Curley; "<a href="https://www.gnu.org/licenses/old-licenses/gpl-2.0.html">"GPL 2 or later"</a>
            ", for non-commercial use). League rules draw on "<a href="https://www.rsssf.org/">"RSSSF"</a>", Wikipedia and Joshua Fjelstul’s "
            <a href="https://github.com/jfjelstul/englishfootball">"English Football Database"</a>" (the last two "
            <a href="https://creativecommons.org/licenses/by-sa/4.0/">"CC BY-SA 4.0"</a>"). Event counts are derived from "
            <a href="https://doi.org/10.1038/s41597-019-0247-7">"Pappalardo et al."</a>" and Wyscout ("
            <a href="https://creativecommons.org/licenses/by/4.0/">"CC BY 4.0"</a>"). Managers’ dates are from Wikipedia’s "
            <a href="https://en.wikipedia.org/wiki/List_of_Premier_League_managers">"list"</a>" (CC BY-SA 4.0), and built-in expected goals from "
            <a href="https://github.com/fivethirtyeight/data/tree/master/soccer-spi">"FiveThirtyEight"</a>" (CC BY 4.0)."
        </p>
    }
    .into_any()
}
