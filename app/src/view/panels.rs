//! What stands beside the board in each mode.

use connect4_core::text::count;
use connect4_core::{Column, Side, Voice};
use connect4_solver::Strategy;
use connect4_solver::review::{Move, Review};
use connect4_solver::session::Seat;
use connect4_solver::session::progress::now;

use super::parts::{Block, Control, MoveItem};
use crate::command::{Command, Mode, Training};
use crate::exercising::Retry;
use crate::learning::{Page, Series};
use crate::set_up::{Brush, SetUp};
use crate::state::App;
use crate::thinking::{Answer, Errand};
use crate::words::{self, listed};

/// The moves of a variation that its label gives.
const GLIMPSE: usize = 6;

pub(super) fn note(text: impl Into<String>) -> Block {
    Block::Note(text.into())
}

impl App {
    /// Whether the game counts toward the rating, or why not.
    pub fn standing_in_words(&self) -> String {
        match self.table.standing() {
            Ok(()) if self.table.game().board().is_over() => words::COUNTED.to_owned(),
            standing => words::standing(standing),
        }
    }

    pub(super) fn steps(&self) -> Vec<Control> {
        if !self.is_on_game() && !self.is_exploring() {
            return Vec::new();
        }
        let back = self.control("Back", Command::StepBack);
        let forward = self.control("Forward", Command::StepForward);
        let first =
            Control { label: "First".to_owned(), command: Command::Browse(0), ..back.clone() };
        let last = Control {
            label: "Last".to_owned(),
            command: Command::Browse(usize::MAX),
            ..forward.clone()
        };
        vec![first, back, forward, last]
    }

    /// The controls that lead on from a variation, a lesson, or the end of a game or an exercise.
    pub(super) fn next_steps(&self) -> Vec<Control> {
        let session = self.session();
        if self.is_on_game()
            && session.is_away()
            && (self.mode == Mode::Play || session.line_number() > 0)
        {
            vec![self.control("Back to the game", Command::Back)]
        } else if self.is_in(Mode::Play) && session.board().is_over() && session.game().can_undo() {
            vec![
                self.control("Play again", Command::PlayAgain),
                self.control("Review this game", Command::Show(Mode::Review)),
            ]
        } else {
            Vec::from_iter(self.onward().filter(|_| !self.is_exercise_open()))
        }
    }

    pub(super) fn play_panel(&self, voice: Voice) -> Vec<Block> {
        let session = self.session();
        let mut blocks = Vec::new();
        for side in Side::BOTH {
            blocks.push(Block::Seat(side, session.seat(side).clone()));
            blocks.extend(match session.seat(side) {
                Seat::Computer(Strategy::Level(level)) => {
                    Some(note(format!("{} (Elo {})", level.description(), level.elo())))
                }
                Seat::Computer(Strategy::Adaptive) => Some(note(format!(
                    "Follows your results. Now at level {}.",
                    self.progress.summary().adaptive.level()
                ))),
                _ => None,
            });
        }
        if self.is_waiting() {
            blocks.push(Block::Controls(vec![
                self.control("Resume", Command::Resume),
                self.control("Step", Command::Step),
            ]));
        } else if !session.has_human() {
            blocks.push(Block::Controls(vec![self.control("Pause", Command::Pause)]));
        }
        let tally = session.tally();
        let wins = Side::BOTH.map(|side| format!("{} {}", voice.side(side), tally.wins(side)));
        blocks.push(Block::Text(format!(
            "Games so far: {}, {}",
            wins.join(", "),
            count(tally.draws(), "draw")
        )));
        if session.has_human() {
            blocks.push(note(self.standing_in_words()));
        }
        if self.is_game_over_on_show() {
            blocks.extend(self.departure(voice));
        }
        blocks.push(Block::Divider);
        blocks.extend(self.lines(None, voice));
        blocks
    }

    pub(super) fn review_panel(&self, voice: Voice) -> Vec<Block> {
        let review = match (&self.review, self.jobs.answer(Errand::Review)) {
            (_, Some(Answer::Refused(cause))) => return vec![Block::Text(cause.clone())],
            (Some(review), _) if !review.moves().is_empty() => review,
            (Some(_), _) => {
                return vec![Block::Text("There are no moves to review yet.".to_owned())];
            }
            (None, _) if self.jobs.is_busy(Errand::Review) => {
                return vec![Block::Text("Solving every position of the game...".to_owned())];
            }
            (None, _) => return vec![Block::Text("There is no review.".to_owned())],
        };
        let deciding = match review.deciding_move().map(Move::ply) {
            Some(ply) => self.control(format!("Deciding move: {ply}"), Command::Browse(ply)),
            None => Control {
                is_enabled: false,
                ..self.control("No deciding move", Command::Browse(0))
            },
        };
        let mut blocks = vec![
            Block::Graph(review.clone(), self.session().board().ply()),
            Block::Controls(vec![deciding, self.control("Try again", Command::Retry)]),
        ];
        for side in Side::BOTH {
            blocks.extend(
                review.marks(side).map(|marks| note(format!("{} {marks}.", voice.side(side)))),
            );
        }
        blocks.extend(self.departure(voice));
        if let Some(judgement) = self.reviewed_move().and_then(|played| played.judgement.as_ref())
            && !judgement.line.is_empty()
        {
            blocks.push(Block::Folded {
                title: "Best play to the end".to_owned(),
                text: columns(&judgement.line, voice),
            });
        }
        blocks.push(Block::Controls(self.drills_from(&self.game_on_show(), voice)));
        blocks.push(Block::Divider);
        blocks.extend(self.lines(Some(review), voice));
        blocks
    }

    /// The variations, and the moves of the line on show with the grades that `review` has for them.
    fn lines(&self, review: Option<&Review>, voice: Voice) -> Vec<Block> {
        let session = self.session();
        let lines = session.line_moves();
        let on_show = session.line_number();
        let mut blocks = Vec::new();
        for (number, moves) in lines.iter().enumerate().skip(1) {
            let shared = |other: &Vec<_>| {
                moves.iter().zip(other).take_while(|(own, other)| own == other).count()
            };
            let fork = lines[..number].iter().map(shared).max().unwrap_or(0);
            let own = &moves[fork..];
            let more = if own.len() > GLIMPSE { " ..." } else { "" };
            let label = format!(
                "From move {}: {}{more}",
                session.game().start().ply() + fork + 1,
                columns(&own[..own.len().min(GLIMPSE)], voice)
            );
            let line = Control {
                label,
                command: Command::ShowLine(number),
                is_enabled: true,
                is_selected: Some(number == on_show),
            };
            blocks.push(Block::Controls(vec![line]));
            if number == on_show {
                blocks.push(Block::Controls(vec![
                    self.control("Make it the game", Command::Promote(None)),
                    self.control("Delete line", Command::DeleteLine(None)),
                ]));
            }
        }
        let game = session.whole_line();
        if !game.can_undo() {
            blocks.push(note("Click a column to drop a disc, or use the digit or arrow keys."));
        }
        let item = |(index, (board, column)): (usize, (&connect4_core::Board, Column))| {
            let graded = review
                .and_then(|review| review.moves().get(index))
                .filter(|played| played.board == *board && played.column == column);
            let grade = graded.and_then(Move::grade);
            let (mark, word) = match (graded, grade) {
                (_, Some(grade)) => (grade.mark(), format!(", {grade}")),
                (Some(played), None) if played.why.is_some() => {
                    ("not best", ", not best".to_owned())
                }
                (Some(_), None) => ("...", ", unknown".to_owned()),
                (None, None) => ("", String::new()),
            };
            let ply = board.ply() + 1;
            let side = voice.side(board.to_move());
            let column = voice.column(column);
            MoveItem {
                ply,
                short: format!("{ply}. {side} {column} {mark}"),
                label: format!("Move {ply}: {side} in column {column}{word}"),
                grade,
            }
        };
        let items = game.boards().iter().zip(game.moves()).enumerate().map(item).collect();
        blocks.push(Block::Moves(items, session.board().ply()));
        blocks
    }

    pub(super) fn retry_panel(&self, Retry { mistakes, at, .. }: &Retry) -> Vec<Block> {
        let ply = mistakes[*at].game.board().ply() + 1;
        vec![
            Block::Heading(format!("Mistake {} of {}, at move {ply}", at + 1, mistakes.len())),
            Block::Controls(vec![
                self.control("Next mistake", Command::NextMistake),
                self.control("Back to the review", Command::Back),
            ]),
        ]
    }

    pub(super) fn puzzle_panel(&self) -> Vec<Block> {
        let summary = self.progress.summary();
        let due = summary.due(now()).len();
        let train = |label: &str, training| self.control(label, Command::Train(training));
        let recall = Control {
            is_enabled: due > 0,
            ..self.control(format!("Due to come back ({due})"), Command::Practise(Series::Due))
        };
        let length = self.settings.puzzle_length;
        vec![
            Block::Heading(summary.streak().to_string()),
            Block::Text(format!("Puzzle rating: {}", summary.puzzle_rating.value())),
            Block::Controls(vec![
                train("Rated puzzle", Training::Rated),
                train("Defence", Training::Defence),
                train("Opening drill", Training::Drill),
                self.control("By idea", Command::Turn(Page::Ideas)),
                recall,
            ]),
            Block::Divider,
            Block::PuzzleLength(length),
            Block::Controls(vec![train("Next puzzle", Training::WinIn(length))]),
            Block::Divider,
            note(words::HINTS),
            Block::Controls(vec![self.control("Study it on the main board", Command::StudyPuzzle)]),
        ]
    }

    pub(super) fn set_up_panel(&self, set_up: &SetUp, voice: Voice) -> Vec<Block> {
        let brush = |(label, brush): (&str, Brush)| {
            self.control(label, Command::Brush(brush)).selected(set_up.brush == brush)
        };
        let [x, o] = Side::BOTH.map(|side| (voice.side(side), Brush::Disc(side)));
        let mover = |side| {
            self.control(format!("{} moves", voice.side(side)), Command::SetUpMover(side))
                .selected(set_up.mover() == side)
        };
        vec![
            Block::Heading("A click places".to_owned()),
            Block::Controls(
                [("Each in turn", Brush::InTurn), x, o, ("Eraser", Brush::Eraser)]
                    .map(brush)
                    .into(),
            ),
            note("Click above the discs to add one, or on a disc to change it. Digits work too."),
            Block::Divider,
            Block::Controls(Side::BOTH.map(mover).into()),
            Block::Divider,
            Block::Controls(vec![
                self.control("Use this position", Command::UseSetUp),
                self.control("Clear", Command::ClearSetUp),
                self.control("Cancel", Command::Back),
            ]),
        ]
    }
}

fn columns(moves: &[Column], voice: Voice) -> String {
    listed(moves.iter().map(|&column| voice.column(column)), " ")
}
