//! The lessons. A test has the solver verify every example and exercise.

use std::sync::LazyLock;

use super::bank::Puzzle;

#[derive(Debug)]
pub struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    pub example: Puzzle,
    /// The easiest first.
    pub exercises: Vec<Puzzle>,
}

/// The example and the exercises are written as in the bank of puzzles.
fn lesson(title: &'static str, text: &'static str, example: &str, exercises: &[&str]) -> Lesson {
    let exercises = exercises.iter().map(|line| Puzzle::read(line)).collect();
    Lesson { title, text, example: Puzzle::read(example), exercises }
}

pub static COURSE: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    vec![
        lesson(
            "Make four, and stop four",
            "A threat is an empty cell that would complete a line. Before each move, ask three \
               things. Can I win now? Must I block? Would my disc land straight under a threat, \
               so that my opponent can play it?",
            "under-threat 3444341443331 2",
            &[
                "win-at-once 57433743554422 5",
                "win-at-once 315453633553667574 4",
                "block 42655546447525 5",
                "block 3165554545543 6",
                "under-threat 544454744555517 6",
            ],
        ),
        lesson(
            "Double threats",
            "One threat is simply blocked. Two that can both be played at once win, since your \
               opponent can block only one. Look for a move that makes three in a row with both \
               ends open, or that adds to two lines.",
            "double-threat 355533362541 4",
            &[
                "double-threat 12525542274436 6",
                "double-threat 2425355422476 6",
                "double-threat 45544534523743366 2",
                "double-threat 665412313655174233 2",
            ],
        ),
        lesson(
            "Stacked threats",
            "Two threats in one column, one straight above the other, win too. Fill that \
               column. Your opponent has to block the lower one, and the block lets you play the \
               upper one.",
            "stacked-threats 6576357356677522 1",
            &[
                "stacked-threats 34434433543435 5",
                "stacked-threats 364233421434244366 6",
                "stacked-threats 4334334443473722 2",
                "stacked-threats 424444222555 5",
            ],
        ),
        lesson(
            "Forcing lines",
            "A threat that can be played at once leaves your opponent one move. So you can see \
               far ahead: make a threat, picture the block, and see what that block has opened. \
               Keep going until you have two threats.",
            "forcing-line 455535331242 6",
            &[
                "forcing-line 15232251454332 4",
                "forcing-line 4456545546323664 3",
                "forcing-line 142564425162665 2",
                "forcing-line 354554422244553 3",
            ],
        ),
        lesson(
            "Odd threats",
            "Most games are won by a threat that cannot be played yet. Neither side wants to \
               play under it, so the other columns fill up. If you moved first and your threat is \
               on row 3 or 5, it is your opponent who then runs out of moves.",
            "odd-threat 466444664343 3",
            &[
                "odd-threat 634334436475 6",
                "odd-threat 256465665244 4",
                "odd-threat 45545524442522 1",
                "odd-threat 455514324333 1",
            ],
        ),
        lesson(
            "Even threats",
            "The second player wants threats on rows 2, 4 and 6. When the other columns are \
               full, it is the first player's turn, and the second gets the even cells of the \
               last column. So first stop your opponent's odd threats, and then make an even one.",
            "even-threat 4555224454422 7",
            &[
                "even-threat 47533774444374773 5",
                "even-threat 4435544221553 3",
                "even-threat 2333324173355 4",
                "even-threat 4432343342322 5",
            ],
        ),
        lesson(
            "Waiting moves",
            "Do not play under your own threat: your opponent blocks it, and it is gone. Make \
               waiting moves in other columns, and let your opponent run out of them. Near the \
               end, count how many each column still has.",
            "own-threat 44351227564244 3",
            &[
                "own-threat 46442346266211 3",
                "own-threat 344443333676666 5",
                "own-threat 4432344633623 5",
                "last-waiting-move 4244442156555515226666422111 6",
            ],
        ),
        lesson(
            "Undercutting",
            "In one column, the lower threat comes first. If your opponent has a threat, make \
               one of your own below it, on a row that suits you. Yours decides the column before \
               theirs can be reached.",
            "undercut 454445155623 2",
            &[
                "undercut 7525552456362244 4",
                "undercut 46661254446412112 5",
                "undercut 4334334241224431371717716 6",
                "undercut 43444343323747 6",
            ],
        ),
        lesson(
            "Follow-up",
            "If every column has an even number of empty cells after your move, you can answer \
               each move in the same column, and get every second cell. Check that your \
               opponent's cells make no line. If they make none, you cannot lose.",
            "follow-up 433343745656554463354576611 6",
            &[
                "follow-up 4445445551154 1",
                "follow-up 4541533445333 4",
                "follow-up 4644446732333 3",
                "follow-up 4544455521745 2",
            ],
        ),
        lesson(
            "Key cells",
            "Some cells lie in the line that decides the game. Take such a cell as soon as it \
               can be played. And since each disc makes the cell above it playable, ask before \
               every move what you are opening to your opponent.",
            "key-cell 554345445376 4",
            &[
                "key-cell 334545124453 2",
                "key-cell 3276636623337 1",
                "key-cell 361445772453 3",
                "opened-cell 433433443447 6",
            ],
        ),
        lesson(
            "The opening",
            "Only the centre wins for the first player. The columns beside it draw, and the \
               rest lose. The first few moves have no short reason, so they are learnt by heart, \
               from the cards. A line ends where an idea of this course takes over, as here.",
            "odd-threat 4365 6",
            &["opening - 4", "opening 44 4", "opening 4444 4", "even-threat 1 4"],
        ),
    ]
});
