//! One axis in detail: its components, its groups, and the checks on it, weak ones too.

use analysis::{
    engine::{Search, quality::Choice, row, rows, stats::least},
    playing_styles::StyleAxis,
};
use model::{Axis, Block, Column, Figure, Group, Style, Table, Ticks, settings::ViewSettings, words};

use super::named::NamedStyles;
use crate::{
    Request,
    draw::{evidence_by_groups, grouped_scatter, lollipops, xy},
    names::playing_styles::NamedAxis,
};

pub struct Checks {
    choices: Vec<Choice>,
    without_each: Vec<Option<f64>>,
}

impl Checks {
    pub fn of(axis: &StyleAxis, resamples: usize, search: Search) -> Self {
        Self { choices: axis.by_groups(resamples, search), without_each: axis.without_each(search) }
    }
}

pub struct Section<'a> {
    pub id: &'static str,
    pub title: &'static str,
    pub axis: &'a NamedAxis<'a>,
    pub looks: [Style; 3],
    pub checks: &'a Checks,
}

impl Section<'_> {
    pub fn blocks(&self, request: &Request, styles: &NamedStyles) -> Vec<Block> {
        let (id, fit) = (self.id, self.axis.fit);
        let text = format!(
            "The {} features reduce to {}, holding {} of their variance.",
            fit.features.len(),
            words::count(fit.components, "component"),
            words::percent(fit.pca.explained[..fit.components].iter().sum())
        );
        let formulas = Table::of(fit.features)
            .text("feature", "Feature", |feature| words::capitalised(feature.name))
            .text("key", "Key", |feature| feature.key)
            .text("source_columns", "Source columns", |feature| feature.source)
            .text("formula", "Formula", |feature| feature.formula)
            .titled(&format!("{id}_formulas"), "Σ is a sum over the season");
        let variance = Table::of((1usize..).zip(&fit.pca.explained))
            .count("component", "Component", |(n, _)| n)
            .number("explained", "Explained", 3, |(_, share)| *share)
            .text("kept", "Kept", |(n, _)| n <= fit.components)
            .titled(&format!("{id}_components"), "Share of the variance");
        let tests = Table::of([&fit.suitability])
            .number("kmo", "KMO", 3, |tests| tests.kmo)
            .number("bartlett_chi2", "Bartlett chi2", 1, |tests| tests.bartlett_chi2)
            .number("bartlett_p", "Bartlett p", 4, |tests| tests.bartlett_p)
            .titled(&format!("{id}_tests"), "Tests of suitability");
        let mut blocks = vec![
            Block::heading(id, self.title),
            Block::Text(text),
            Block::Cards(vec![
                vec![self.plane(request, styles).into()],
                vec![self.loadings(0, "first"), self.loadings(1, "second")],
            ]),
            self.profiles().into(),
            Block::Folded("Each feature’s source and formula".to_owned(), vec![formulas.into()]),
            Block::Subheading("How far to trust it".to_owned(), None),
            Block::Text(verdict(fit, self.checks)),
        ];
        blocks.extend(evidence_by_groups(&format!("{id}_"), &self.checks.choices, 3));
        blocks.push(Block::Folded("Components and tests".to_owned(), vec![variance.into(), tests.into()]));
        blocks
    }

    fn plane(&self, request: &Request, styles: &NamedStyles) -> Figure {
        let fit = self.axis.fit;
        let dots: Vec<_> =
            rows(&fit.plane).zip(&fit.labels).map(|(at, &label)| (xy(at[0], at[1]), label)).collect();
        let component = |n: usize, name: &str| {
            let title = format!("{name} component ({})", words::percent(fit.pca.explained[n]));
            Axis { ticks: Ticks::Signed, ..Axis::around(&title, rows(&fit.plane).map(|at| at[n] as f32)) }
        };
        let figure = Figure::new(
            self.id,
            format!("{} on two components", self.title),
            component(0, "First"),
            component(1, "Second"),
        );
        let groups =
            self.axis.names.iter().zip(self.looks).map(|(name, style)| Group::new(name, style)).collect();
        let map = request.address.without_view();
        grouped_scatter(figure, &dots, groups, |n| {
            let link = map.with(ViewSettings::pick(), styles.point_id(n));
            (format!("{} {}", styles.seasons[n].team, styles.seasons[n].season), link.to_string())
        })
    }

    fn loadings(&self, n: usize, name: &str) -> Block {
        let (fit, id) = (self.axis.fit, format!("{}-loadings-{}", self.id, n + 1));
        let names = fit.features.iter().map(|feature| words::capitalised(feature.name));
        let values: Vec<_> = names.zip(row(&fit.pca.loadings, n).iter().copied()).collect();
        lollipops(&id, format!("{}: what makes the {name} component", self.title), "Loading", &values).into()
    }

    fn profiles(&self) -> Table {
        let fit = self.axis.fit;
        Table::of(0..fit.features.len())
            .text("feature", "Feature", |n| words::capitalised(fit.features[n].name))
            .each(self.axis.names.iter().enumerate(), |table, (group, name)| {
                table.score(&Column::key_for(name), name, |n| fit.profiles[(group, n)])
            })
            .score("loading_1", "Loading 1", |n| fit.pca.loadings[(0, n)])
            .score("loading_2", "Loading 2", |n| fit.pca.loadings[(1, n)])
            .number("vif", "VIF", 1, |n| fit.suitability.vif[n])
            .number("agreement_without_it", "Agreement without it", 2, |n| self.checks.without_each[n])
            .titled(
                &format!("{}_features", self.id),
                "Each group in standard deviations, and each feature’s part",
            )
    }
}

fn verdict(axis: &StyleAxis, checks: &Checks) -> String {
    let tests = &axis.suitability;
    let kmo = match tests.kmo {
        0.8.. => "good",
        0.7.. => "fair",
        0.5.. => "weak",
        _ => "too low to rely on",
    };
    let bartlett = if tests.is_correlated() {
        "finds that they are correlated"
    } else {
        "cannot show that they are correlated at all"
    };
    let p = if tests.bartlett_p < 0.001 {
        "p < 0.001".to_owned()
    } else {
        format!("p = {:.3}", tests.bartlett_p)
    };
    let mut text = format!(
        "KMO, which asks whether the features share enough to be summarised, is {:.2}: {kmo}. Bartlett’s test {bartlett} ({p}).",
        tests.kmo
    );
    text += &match tests.vif.iter().filter(|&&factor| factor > 10.0).count() {
        0 => " No feature has a variance inflation factor (VIF) over 10, which would mean that it repeats the others.".to_owned(),
        n => format!(" The variance inflation factor (VIF) is over 10 for {}, which largely repeat the others.", words::count(n, "feature")),
    };
    let frailest = least(checks.without_each.iter().map(|agreement| agreement.unwrap_or(f64::INFINITY)));
    if let Some(agreement) = checks.without_each[frailest] {
        text += &format!(
            " Leaving out {} changes the groups most: agreement {}, where 1 is identical.",
            axis.features[frailest].name,
            words::fixed(agreement, 2)
        );
    }
    if let Some(agreement) =
        checks.choices.iter().find(|choice| choice.groups == 3).and_then(|choice| choice.agreement)
    {
        text += &format!(
            " Three groups is fixed by theory; on resampled seasons they agree at {}.",
            words::fixed(agreement, 2)
        );
    }
    text
}
