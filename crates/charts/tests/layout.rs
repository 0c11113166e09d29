use charts::{Item, Rect, Scene, Shape};
use model::{Axis, Dot, Figure, Label, Mark, Style, Weight};
use proptest::{prelude::*, test_runner::RngSeed};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn labels_stay_inside_and_off_each_other_and_off_large_dots(
        dots in prop::collection::vec(((0.0..1.0f32, 0.0..1.0f32), ".{1,20}"), 1..40),
        size in (300.0..1200.0f32, 200.0..600.0f32),
    ) {
        let axis = Axis::around("Title", [0.0, 1.0]).between("Low", "High");
        let mut figure = Figure::new("test", "", axis.clone(), axis);
        for (at, text) in &dots {
            figure.marks.push(Mark::Dot(Dot::new(*at, Style::INK, Weight::Strong)));
            figure.marks.push(Mark::Label(Label::new(*at, text, Style::INK, Weight::Normal)));
        }
        let scene = Scene::new(&figure, size);
        let rooms: Vec<Rect> = scene.overlay(&figure.highlights).items.iter().filter_map(Item::text_box).collect();
        prop_assert!(!rooms.is_empty());
        for (n, room) in rooms.iter().enumerate() {
            let covers = |item: &Item| matches!(item.shape, Shape::Symbol(at) if room.meets(&Rect::square(at, 4.0)));
            prop_assert!(room.is_inside(scene.frame.plot) && !scene.backdrop.items.iter().any(covers));
            prop_assert!(!rooms[..n].iter().any(|other| other.meets(room)));
        }
    }
}
