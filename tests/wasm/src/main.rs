//! The general solver on `wasm32-unknown-unknown`, which has no clock and no threads.

use std::{process::ExitCode, time::Duration};

use chessqueens::{
    Control, Problem,
    render::{Renderer, Subject},
};

fn main() -> ExitCode {
    let on = |board: &str| Problem::new(board.parse().unwrap());
    let timed = Control::new().with_timeout(Duration::from_secs(600));
    for control in [Control::new(), timed.with_threads(2)] {
        // OEIS A000170 and A068940.
        assert_eq!(on("10").count(&control), Ok(724));
        let maximum = on("4x4x4").max(&control).unwrap();
        assert!(maximum.is_proved() && maximum.placement().len() == 7);

        let (problem, hint) = (on("6"), on("6").hint(&control).unwrap());
        let picture = Renderer::new(&problem).svg(Subject::Hint(&hint)).unwrap();
        assert!(picture.to_string().contains(">4 completions<"));
    }
    // Shows the caller that this line was reached.
    ExitCode::from(92)
}
