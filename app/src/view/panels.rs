//! What stands beside the board in each mode.

use connect4_coach::review::{Move, Review};
use connect4_core::text::{count, joined};
use connect4_core::{Column, Side, Voice};
use connect4_solver::Strategy;

use super::parts::{Block, Control, MoveItem};
use crate::command::{Command, Mode, Training};
use crate::exercises::Retry;
use crate::learning::{Page, Series};
use crate::progress::now;
use crate::session::{Seat, Tally};
use crate::set_up::{Brush, SetUp};
use crate::state::App;
use crate::thinking::{Answer, JobKind};
use crate::words;

/// The moves of a variation that its label gives.
const GLIMPSE: usize = 6;

pub(super) fn note(text: impl Into<String>) -> Block {
    Block::Note(text.into())
}

impl App {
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
                    self.progress().adaptive.level()
                ))),
                _ => None,
            });
        }
        let tally = session.tally();
        let has_tally = tally != Tally::default();
        let wins =
            Side::BOTH.map(|side| format!("{} {}", voice.side(side), tally.wins[side.index()]));
        let draws = count(tally.draws, "draw");
        blocks.extend(
            has_tally.then(|| Block::Text(format!("Games so far: {}, {draws}", wins.join(", ")))),
        );
        if session.has_human() {
            blocks.push(note(self.rating_status_in_words()));
        }
        if self.is_game_over_on_show() {
            blocks.extend(self.advice_after_game(voice));
        }
        blocks.push(Block::Divider);
        blocks.extend(if self.current.is_empty() {
            self.offers()
        } else {
            self.lines(None, voice)
        });
        blocks
    }

    /// What else there is to do, while no game has begun.
    fn offers(&self) -> Vec<Block> {
        let offers = [
            self.item("Daily puzzle", "The same for everyone", Command::Practise(Series::Daily)),
            self.item(
                "The course",
                "Short lessons, from blocking to the opening",
                Command::Turn(Page::Course),
            ),
            self.item("Set up a position", "Place the discs, then play or analyse", Command::SetUp),
            self.item("Your games", "Go back to one, or review it", Command::Show(Mode::Progress)),
        ];
        offers.map(Block::Item).into()
    }

    pub(super) fn review_panel(&self, voice: Voice) -> Vec<Block> {
        let review = match (&self.advice.review, self.jobs.answer(JobKind::Review)) {
            (_, Some(Answer::Refused(cause))) => return vec![Block::Text(cause.clone())],
            (Some(review), _) if !review.moves().is_empty() => review,
            (Some(_), _) => {
                let text = match self.session().forfeit() {
                    Some(_) => self.saved().describe(voice),
                    None => "There are no moves to review yet.".to_owned(),
                };
                return vec![Block::Text(text)];
            }
            (None, _) if self.jobs.is_busy(JobKind::Review) => {
                return vec![Block::Text("Solving every position of the game...".to_owned())];
            }
            (None, _) => return vec![Block::Text("There is no review.".to_owned())],
        };
        let mut blocks = vec![Block::Graph(review.clone(), self.session().board().ply())];
        blocks.extend(self.story(review, voice).into_iter().map(Block::Text));
        blocks.extend(self.departure(voice));
        for side in Side::BOTH {
            let marks = review.marks_in_words(side);
            blocks.extend(marks.map(|marks| note(format!("{} {marks}.", voice.side(side)))));
        }
        let flawed = self.reviewed_move().filter(|played| played.is_flawed());
        if let Some(judgement) = flawed.and_then(|played| played.judgement.as_ref())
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
        if self.can(&Command::RestoreLine) {
            let restore = self.control("Bring back a deleted line", Command::RestoreLine);
            blocks.push(Block::Controls(vec![restore]));
        }
        let game = session.whole_line();
        let item = |(index, (board, column)): (usize, (&connect4_core::Board, Column))| {
            let graded = review
                .and_then(|review| review.moves().get(index))
                .filter(|played| played.board == *board && played.column == column);
            let grade = graded.and_then(Move::shown_grade);
            let mark = match (graded, grade) {
                (_, Some(grade)) => grade.mark(),
                (Some(played), None) if played.is_flawed() => "not best",
                (Some(played), None) if !played.keeps_outcome() => "...",
                _ => "",
            };
            let word = graded.map(|played| format!(", {}", played.grade_in_words()));
            let word = word.unwrap_or_default();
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
        vec![Block::Heading(format!("Mistake {} of {}, at move {ply}", at + 1, mistakes.len()))]
    }

    pub(super) fn puzzle_panel(&self) -> Vec<Block> {
        let summary = self.progress();
        let due = summary.due(now()).len();
        let train = |label: &str, training| self.control(label, Command::Train(training));
        let recall = Control {
            is_enabled: due > 0,
            ..self.control(format!("Due to come back ({due})"), Command::Practise(Series::Due))
        };
        let length = self.settings.puzzle_length;
        vec![
            Block::Heading(summary.streak.to_string()),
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
            Block::Controls(vec![train("A puzzle of that length", Training::WinIn(length))]),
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
            Block::Controls(
                [("In turn", Brush::InTurn), x, o, ("Eraser", Brush::Eraser)].map(brush).into(),
            ),
            Block::Controls(Side::BOTH.map(mover).into()),
            note(
                "Choose what to place. Press above the discs to add one, or on a disc to change it.",
            ),
        ]
    }
}

fn columns(moves: &[Column], voice: Voice) -> String {
    joined(moves.iter().map(|&column| voice.column(column)), " ")
}
