use charts::{Item, Rect, Scene, Shape};
use model::{Axis, Dot, Figure, Label, Line, Mark, Placement, Style, Weight};
use proptest::{prelude::*, test_runner::RngSeed};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn labels_that_may_be_left_out_stay_inside_and_off_each_other_and_off_large_dots(
        dots in prop::collection::vec(((0.0..1.0f32, 0.0..1.0f32), ".{1,20}"), 1..40),
        size in (300.0..1200.0f32, 200.0..600.0f32),
    ) {
        let axis = Axis::around("Title", [0.0, 1.0]).between("Low", "High");
        let mut figure = Figure::new("test", "", axis.clone(), axis);
        for (at, text) in &dots {
            figure.marks.push(Mark::Dot(Dot::new(*at, Style::INK, Weight::Strong)));
            figure.marks.push(Mark::Label(Label::new(*at, text, Style::INK, Weight::Normal).placed(Placement::Nearby)));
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

    #[test]
    fn labels_that_must_show_all_do_however_crowded_their_dots(
        corner in (0.0..0.9f32, 0.0..0.9f32),
        dots in prop::collection::vec(((0.0..0.1f32, 0.0..0.1f32), "[a-zA-Z]{1,12}"), 1..26),
        size in (340.0..1200.0f32, 260.0..600.0f32),
    ) {
        let axis = Axis::around("Title", [0.0, 1.0]).between("Low", "High");
        let mut figure = Figure::new("test", "", axis.clone(), axis);
        for ((x, y), text) in &dots {
            let at = (corner.0 + x, corner.1 + y);
            figure.marks.extend([Mark::Dot(Dot::new(at, Style::INK, Weight::Strong)), Mark::Label(Label::new(at, text, Style::INK, Weight::Normal))]);
        }
        let scene = Scene::new(&figure, size);
        let rooms: Vec<Rect> = scene.overlay(&figure.highlights).items.iter().filter_map(Item::text_box).collect();
        prop_assert_eq!(rooms.len(), dots.len());
        for (n, room) in rooms.iter().enumerate() {
            prop_assert!(room.is_inside(scene.frame.plot) && !rooms[..n].iter().any(|other| other.meets(room)));
        }
    }

    #[test]
    fn a_line_is_cut_at_the_plots_edge_and_keeps_its_corners_inside(corners in prop::collection::vec((-1.0..2.0f32, -1.0..2.0f32), 2..9)) {
        let axis = Axis { range: (0.0, 1.0), ..Axis::default() };
        let marks = vec![Mark::Line(Line::new(corners.clone(), Style::INK, Weight::Normal))];
        let scene = Scene::new(&Figure { marks, ..Figure::new("test", "", axis.clone(), axis) }, (800.0, 400.0));
        let (Shape::Path(runs), (width, height)) = (&scene.backdrop.items[0].shape, scene.frame.plot) else { panic!("a path") };
        let drawn = runs.concat();
        prop_assert!(drawn.iter().all(|(x, y)| (-0.2..width + 0.2).contains(x) && (-0.2..height + 0.2).contains(y)));
        for (x, y) in corners.into_iter().filter(|(x, y)| (0.0..1.0).contains(x) && (0.0..1.0).contains(y)) {
            prop_assert!(drawn.iter().any(|at| (at.0 - x * width).hypot(at.1 - (1.0 - y) * height) < 0.01));
        }
    }
}
