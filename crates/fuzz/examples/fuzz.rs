//! libFuzzer's entry point. `FUZZ_TARGET` names the target, and `FUZZ_CORPUS` the folder to seed.

#![no_main]

use std::{env, fs, panic, path::PathBuf, sync::LazyLock};

use fuzz::{Target, targets};
use libfuzzer_sys::{Corpus, fuzz_target};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set");
    targets().iter().find(|(name, _)| *name == wanted).expect("FUZZ_TARGET names a target").1
});

fn prepare() {
    let corpus = PathBuf::from(env::var("FUZZ_CORPUS").expect("FUZZ_CORPUS is set"));
    for (n, seed) in TARGET.seeds().into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{n}")), seed).expect("the corpus folder exists");
    }
    // On one thread, an input always takes the same path.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool yet");
    // The product reports calamine's panics as a damaged file. Any other is a finding, caught or not.
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("calamine")) {
            abort(panic);
        }
    }));
}

fuzz_target!(init: prepare(), |input: &[u8]| -> Corpus {
    if TARGET.run(input) { Corpus::Keep } else { Corpus::Reject }
});
