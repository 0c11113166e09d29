//! Search as you type. The browser and the server rank names the same way.

use crate::{Entry, Season, order_by};

/// Lower case, with punctuation dropped.
pub fn plain(text: &str) -> String {
    let spaced = text.to_lowercase().replace(['-', '/'], " ");
    let kept: String = spaced.chars().filter(|c| c.is_alphanumeric() || *c == ' ').collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A plain name without the words that one writer adds and another leaves out.
fn essential(name: &str) -> String {
    let word = |word| match word {
        "fc" | "afc" | "cf" | "sc" | "ac" | "fk" | "the" | "and" => None,
        "saint" => Some("st"),
        "utd" => Some("united"),
        other => Some(other),
    };
    name.split(' ').filter_map(word).collect::<Vec<_>>().join(" ")
}

/// Whether `query` is a name with its forenames shortened or spelt out: "cesc fabregas" for "francesc fabregas i
/// soler", or "mohamed salah" for "m salah". One word must be there whole.
fn is_familiar_form(name: &str, query: &str) -> bool {
    let is_for =
        |typed: &str, word: &str| word.contains(typed) || (word.len() == 1 && typed.starts_with(word));
    query.split(' ').any(|typed| typed.len() > 2 && name.split(' ').any(|word| word == typed))
        && query.split(' ').all(|typed| name.split(' ').any(|word| is_for(typed, word)))
}

/// How well a name answers `query`: 0 for the whole of it, then its start, the starts of its words, and anywhere.
fn rank(name: &str, query: &str) -> Option<u8> {
    match name.find(query) {
        _ if query.is_empty() => None,
        Some(0) => Some(u8::from(name != query)),
        _ if query.split(' ').all(|typed| name.split(' ').any(|word| word.starts_with(typed))) => Some(2),
        Some(_) => Some(3),
        None => is_familiar_form(name, query).then_some(4),
    }
}

/// The entries that answer `query`, best first and otherwise in their own order, each with its rank.
pub fn find<'a>(entries: &[&'a Entry], query: &str) -> Vec<(u8, &'a Entry)> {
    let matching = |reduce: fn(&str) -> String| {
        let query = reduce(&plain(query));
        let ranked = |&entry: &&'a Entry| {
            let name = plain(&entry.name);
            Some((
                entry.keys.split('|').chain([&*name]).filter_map(|key| rank(&reduce(key), &query)).min()?,
                entry,
            ))
        };
        entries.iter().filter_map(ranked).collect::<Vec<_>>()
    };
    let found = Some(matching(str::to_owned))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| matching(essential));
    // A club on this map comes before one elsewhere, unless that is a much better match.
    let key = |n: usize| (found[n].0 / 3, found[n].0 > 0, !found[n].1.league.is_empty(), found[n].0);
    order_by(found.len(), &|a, b| key(a).cmp(&key(b))).into_iter().map(|n| found[n]).collect()
}

/// The name and the season in "Leicester 2015/16". A year can also be part of a name, as in "1860 Munich".
pub fn name_and_season<'a>(entries: &[&Entry], typed: &'a str) -> (&'a str, Option<Season>) {
    let typed = typed.trim();
    let season_last = typed.rsplit_once(' ').and_then(|(name, season)| Some((name, season.parse().ok()?)));
    let season_first = || typed.split_once(' ').and_then(|(season, name)| Some((name, season.parse().ok()?)));
    let split = season_last.or_else(season_first).filter(|_| find(entries, typed).is_empty());
    split.map_or((typed, None), |(name, season)| (name, Some(season)))
}

/// The places of the few `spellings` that are most like `typed`. Each may be several, separated by `|`.
/// Likeness is Jaro and Winkler's, from 0 to 1.
pub fn alike(typed: &str, spellings: &[&str], least_likeness: f64) -> Vec<usize> {
    const LONGEST: usize = 200;
    let typed: String = plain(typed).chars().take(LONGEST).collect();
    let likeness = |spellings: &&str| {
        spellings.split('|').map(|name| strsim::jaro_winkler(&plain(name), &typed)).fold(0.0, f64::max)
    };
    let scores: Vec<f64> = spellings.iter().map(likeness).collect();
    let least = scores.iter().fold(least_likeness, |least, score| least.max(score - 0.06));
    let best_first = order_by(scores.len(), &|a, b| scores[b].total_cmp(&scores[a]));
    best_first.into_iter().take_while(|&n| scores[n] > least).take(3).collect()
}

/// The few entries that `typed` may be a misspelling of.
pub fn misspelt<'a>(entries: &[&'a Entry], typed: &str) -> Vec<&'a Entry> {
    let spellings: Vec<String> =
        entries.iter().map(|entry| format!("{}|{}", entry.name, entry.keys)).collect();
    alike(typed, &spellings.iter().map(String::as_str).collect::<Vec<_>>(), 0.84)
        .into_iter()
        .map(|n| entries[n])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_names_come_before_parts() {
        let entry = |keys: &str| Entry { keys: keys.to_owned(), ..Entry::default() };
        let clubs = ["dundee united", "kelty hearts", "dundee", "hearts|jambos"].map(entry);
        let keys = |query| {
            find(&clubs.each_ref(), query).iter().map(|(_, club)| club.keys.clone()).collect::<Vec<_>>()
        };
        assert_eq!(keys("Dundee"), ["dundee", "dundee united"]);
        assert_eq!(keys("hear"), ["hearts|jambos", "kelty hearts"]);
        assert_eq!(keys("dun. uni"), ["dundee united"]);
        assert!(keys("?").is_empty());
    }

    #[test]
    fn a_name_is_found_as_people_write_it() {
        let entry = |name: &str| Entry { name: name.to_owned(), ..Entry::default() };
        let clubs =
            ["Celtic", "St Mirren", "Saint-Etienne", "1860 Munich", "Paris FC", "Leeds United"].map(entry);
        let read = |typed| {
            let (name, season) = name_and_season(&clubs.each_ref(), typed);
            (find(&clubs.each_ref(), name)[0].1.name.as_str(), season.map(|season| season.start))
        };
        assert_eq!(["Celtic F.C.", "FC Celtic", "celtic"].map(read), [("Celtic", None); 3]);
        assert_eq!(["Saint Mirren", "St. Etienne"].map(read), [("St Mirren", None), ("Saint-Etienne", None)]);
        assert_eq!(
            ["Leeds Utd 2015/16", "15/16 leeds", "Leeds 2015"].map(read),
            [("Leeds United", Some(2015)); 3]
        );
        assert_eq!(
            ["1860 Munich", "1860 Munich 2001-02"].map(read),
            [("1860 Munich", None), ("1860 Munich", Some(2001))]
        );
        assert_eq!(misspelt(&clubs.each_ref(), "Celtik")[0].name, "Celtic");
        assert!(misspelt(&clubs.each_ref(), "premier league").is_empty());
    }
}
