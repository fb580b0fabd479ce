//! What stands beside the board in each mode.

use std::iter::zip;

use connect4_coach::review::{Move, Review};
use connect4_core::text::joined;
use connect4_core::{Board, Column, Side, Voice};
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

impl App {
    pub(super) fn play_panel(&self, voice: Voice) -> Vec<Block> {
        let session = self.session();
        let mut blocks = Vec::new();
        for side in Side::BOTH {
            blocks.push(Block::Seat(side, session.seat(side).clone()));
            blocks.extend(self.about_seat(session.seat(side)).map(Block::Note));
        }
        let tally = session.tally();
        if tally != Tally::default() {
            blocks.push(Block::Text(format!("Games so far: {}", tally.in_words(voice))));
        }
        if session.has_human() {
            blocks.push(Block::note(self.rating_status_in_words()));
        }
        if self.is_game_over_on_show() {
            blocks.extend(self.latest_review().map(|review| Block::Text(review.summary(voice))));
            blocks.extend(self.departure(voice));
        }
        blocks.push(Block::Divider);
        let has_begun = !self.current.record.is_empty();
        blocks.extend(if has_begun { self.lines(None, voice) } else { self.offers() });
        blocks
    }

    fn about_seat(&self, seat: &Seat) -> Option<String> {
        let Seat::Computer(strategy) = *seat else { return None };
        let Strategy::Level(level) = self.progress().resolve(strategy) else { return None };
        Some(match strategy {
            Strategy::Adaptive => format!("Follows your results. Now at level {level}."),
            _ => format!("{} (Elo {})", level.description(), level.elo()),
        })
    }

    /// What else there is to do, while no game has begun.
    fn offers(&self) -> Vec<Block> {
        let course = Command::Turn(Page::Course);
        let offers = [
            self.item("Daily puzzle", "The same for everyone", Command::Practise(Series::Daily)),
            self.item("The course", "Short lessons, from blocking to the opening", course),
            self.item("Set up a position", "Place the discs, then play or analyse", Command::SetUp),
            self.item("Your games", "Go back to one, or review it", Command::Show(Mode::Progress)),
        ];
        offers.map(Block::Item).into()
    }

    pub(super) fn review_panel(&self, voice: Voice) -> Vec<Block> {
        let text = match (&self.advice.review, self.jobs.answer(JobKind::Review)) {
            (_, Some(Answer::Refused(cause))) => cause,
            (Some(review), _) if !review.moves().is_empty() => {
                return self.review_blocks(review, voice);
            }
            (Some(_), _) if self.session().forfeit().is_some() => &self.saved().describe(voice),
            (Some(_), _) => "There are no moves to review yet.",
            (None, _) if self.jobs.is_busy(JobKind::Review) => {
                "Solving every position of the game..."
            }
            (None, _) => "There is no review.",
        };
        vec![Block::text(text)]
    }

    fn review_blocks(&self, review: &Review, voice: Voice) -> Vec<Block> {
        let mut blocks = vec![Block::Graph(review.clone(), self.session().board().ply())];
        blocks.extend(self.story(review, voice).into_iter().map(Block::Text));
        blocks.extend(self.departure(voice));
        for side in Side::BOTH {
            let marks = review.marks_in_words(side);
            blocks.extend(marks.map(|marks| Block::Note(format!("{} {marks}.", voice.side(side)))));
        }
        let flawed = self.reviewed_move().filter(|played| played.is_flawed());
        if let Some(judgement) = flawed.and_then(|played| played.judgement.as_ref())
            && !judgement.line.is_empty()
        {
            let title = "Best play to the end".to_owned();
            blocks.push(Block::Folded { title, text: columns(&judgement.line, voice) });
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
            let shared = |other: &Vec<_>| zip(moves, other).take_while(|(a, b)| a == b).count();
            let fork = lines[..number].iter().map(shared).max().unwrap_or(0);
            let own = &moves[fork..];
            let more = if own.len() > GLIMPSE { " ..." } else { "" };
            let ply = session.game().start().ply() + fork + 1;
            let glimpse = columns(&own[..own.len().min(GLIMPSE)], voice);
            let line = Control {
                label: format!("From move {ply}: {glimpse}{more}"),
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
            blocks.push(self.lone_control("Bring back a deleted line", Command::RestoreLine));
        }
        let game = session.whole_line();
        let item = |(index, (board, column)): (usize, (&Board, Column))| {
            let graded = review
                .and_then(|review| review.moves().get(index))
                .filter(|played| played.board == *board && played.column == column);
            let grade = graded.and_then(Move::shown_grade);
            let mark = match (graded, grade) {
                (_, Some(grade)) => grade.mark(),
                (Some(Move { estimated: Some(own), .. }), None) if own.grade.is_error() => {
                    &format!("({})", own.grade.mark())
                }
                (Some(played), None) if played.is_flawed() => "not best",
                (Some(played), None) if !played.keeps_outcome() && !played.is_graded() => "...",
                _ => "",
            };
            let ply = board.ply() + 1;
            let side = voice.side(board.to_move());
            let column = voice.column(column);
            let mut label = format!("Move {ply}: {side} in column {column}");
            label.extend(graded.map(|played| format!(", {}", played.grade_in_words())));
            MoveItem { ply, short: format!("{ply}. {side} {column} {mark}"), label, grade }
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
        let recall =
            self.control(format!("Due to come back ({due})"), Command::Practise(Series::Due));
        let length = self.settings.puzzle_length;
        vec![
            Block::Heading(summary.streak.to_string()),
            Block::Text(format!("Puzzle rating: {}", summary.puzzle_rating.value())),
            Block::Controls(vec![
                train("Rated puzzle", Training::Rated),
                train("Defence", Training::Defence),
                train("Opening drill", Training::Drill),
                self.control("By idea", Command::Turn(Page::Ideas)),
                Control { is_enabled: due > 0, ..recall },
            ]),
            Block::Divider,
            Block::PuzzleLength(length),
            Block::Controls(vec![train("A puzzle of that length", Training::WinIn(length))]),
            Block::Divider,
            Block::note(words::HINTS),
            self.lone_control("Study it on the main board", Command::StudyPuzzle),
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
        let brushes = [("In turn", Brush::InTurn), x, o, ("Eraser", Brush::Eraser)].map(brush);
        let movers = Side::BOTH.map(mover);
        let help =
            "Choose what to place. Press above the discs to add one, or on a disc to change it.";
        vec![Block::Controls(brushes.into()), Block::Controls(movers.into()), Block::note(help)]
    }
}

fn columns(moves: &[Column], voice: Voice) -> String {
    joined(moves.iter().map(|&column| voice.column(column)), " ")
}
