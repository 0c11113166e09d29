//! Every page's settings, each defined once. [`crate::Route`] says which page has which.

mod definition;
mod look;
mod roles;
mod seasons;
mod view;

pub use definition::{Accepts, Definition, Setting, Settings, UNLABELLED, Value, Values, labelled};
pub use look::*;
pub use roles::*;
pub use seasons::*;
pub use view::*;

crate::settings! {
    /// On every page.
    pub struct CommonSettings {
        seed: u64 = UNLABELLED.within(0, u64::MAX).or("0").travels().flag("Where the search for the tightest groups starts"),
        /// An upload's id, or a shared link.
        data: Option<String> = UNLABELLED.travels(),
        /// A CSV starts with a byte order mark, without which Excel garbles its accents.
        excel: bool = UNLABELLED,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Address, MapAxis, Measure, Route};

    #[test]
    fn no_page_has_two_settings_of_one_name() {
        for route in Route::all() {
            let mut names: Vec<&str> = route.definitions().iter().map(|definition| definition.name).collect();
            names.sort_unstable();
            assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{route:?}: {names:?}");
        }
    }

    #[test]
    fn numbers_outside_their_range_are_refused() {
        let groups =
            |text: &str| Address::default().add("groups", text).read().map(|read: GroupSettings| read.groups);
        for text in ["8", "1", "-1", "NaN", "inf", "two"] {
            assert!(groups(text).is_err(), "{text}");
        }
        assert_eq!([groups("7"), groups("")], [Ok(7), Ok(4)]);
    }

    #[test]
    fn every_axis_survives_a_link() {
        for axis in MapAxis::all() {
            let link = Address::of(Route::Map).with(AxisSettings::y(), axis).to_string();
            assert_eq!(Address::parse(&link).read(), Ok(AxisSettings { x: None, y: Some(axis) }), "{link}");
        }
        let read: AxisSettings = Address::parse("/?x=FOULS&y=fouls_score").read().unwrap();
        assert_eq!(
            [read.x, read.y],
            [MapAxis::PerGame(Measure::Fouls), MapAxis::Score(Measure::Fouls)].map(Some)
        );
    }

    #[test]
    fn a_link_carries_the_settings_that_mean_the_same_on_the_other_page() {
        let map = Address::parse("/?league=E0&groups=6&seed=3&x=fouls&pick=a&data=d&club=c");
        let to = |route| map.to(route).to_string();
        assert_eq!(to(Route::Map), "/?club=c&data=d&groups=6&league=E0&seed=3&x=fouls");
        assert_eq!(to(Route::Records), "/records?club=c&data=d&groups=6&league=E0&seed=3");
        assert_eq!(to(Route::Club), "/club?club=c&data=d&groups=6&league=E0&seed=3");
        assert_eq!(to(Route::Trajectories), "/trajectories?club=c&data=d&league=E0&seed=3");
        assert_eq!(to(Route::Players), "/players?club=c&data=d&seed=3");
        assert_eq!(Address::parse("/players?groups=12&league=Ligue+1").to(Route::Map).to_string(), "/");
    }
}
