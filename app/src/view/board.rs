//! The board of each mode, with its headline and what the coach says of it.

use connect4_coach::review::{EstimatedGrade, Grade, Move};
use connect4_core::text::joined;
use connect4_core::{Board, Side, Voice};
use connect4_solver::Verdict;

use super::parts::{Block, View};
use super::scene::{Marks, Scene};
use crate::command::{Command, Mode};
use crate::exercises::ExerciseRun;
use crate::learning::Page;
use crate::message::Message;
use crate::session::Seat;
use crate::set_up::{SetUp, is_reachable};
use crate::state::App;
use crate::thinking::{Answer, JobKind};
use crate::words::{self, seat_name};

impl App {
    pub(super) fn board_view(&self, voice: Voice) -> View {
        let mut view = match (&self.editor.on_show, self.exercise_run()) {
            (Some(set_up), _) => return set_up_view(set_up, voice),
            (None, Some(run)) => self.exercise_view(run, voice),
            (None, None) if self.mode == Mode::Review => self.review_view(voice),
            (None, None) if self.mode == Mode::Progress => return View::page("Your progress"),
            (None, None) if self.mode == Mode::Learn => self.page_view(voice),
            (None, None) => self.play_view(voice),
        };
        if self.is_on_game() && self.is_forfeit_on_show() && self.reviewed_move().is_none() {
            view.side = self.saved().winner();
        }
        let board = view.scene.board;
        match self.jobs.answer(JobKind::Advice) {
            None => {}
            Some(Answer::Why(_)) => view.coach.clear(),
            // The REPL's line has no full stop, because scripts read its number.
            Some(count @ Answer::Count(_)) => {
                view.coach = vec![Block::Text(words::advice(&board, count, voice) + ".")];
            }
            Some(answer) => {
                if let Answer::Hint(hint) = answer {
                    view.scene.suggested = Vec::from_iter(board.landing(hint.choice.column));
                    view.scene.is_suggestion_estimated = hint.choice.proved.is_none();
                }
                view.coach = vec![Block::Text(words::advice(&board, answer, voice))];
            }
        }
        self.add_reason(&mut view, voice);
        if self.advice.shows_threats && self.may_study() {
            view.scene.show_threats();
        }
        match self.jobs.answer(JobKind::Analysis) {
            Some(Answer::Verdicts(verdicts)) => {
                let key = if verdicts.traps.is_some() {
                    "moves to the end, and a dot for each right answer"
                } else if verdicts.estimate.is_none() {
                    "the result, in so many moves"
                } else {
                    "dashed tiles are estimated chances"
                };
                view.caption = Some(format!("{}'s options: {key}", voice.side(board.to_move())));
                view.scene.verdicts = Some(verdicts.clone());
            }
            Some(Answer::Refused(cause)) => view.say(format!("No analysis: {cause}.")),
            _ => {}
        }
        if self.has_estimates() {
            view.coach.push(self.lone_control("Think longer", Command::ThinkLonger));
        }
        view
    }

    fn add_reason(&self, view: &mut View, voice: Voice) {
        let Some(why) = self.reason() else { return };
        let mut controls = vec![self.control("In full", Command::ToggleFullReason)];
        if !self.advice.tells_in_full {
            view.scene.mark(Marks::short(why));
            view.say(why.short_as(voice));
        } else {
            view.scene.mark(Marks::full(why).without_last(self.advice.undrawn_moves));
            view.say(why.told(voice));
            if !why.moves.is_empty() {
                controls.push(self.control("Fewer moves", Command::Fewer));
                controls.push(self.control("More moves", Command::More));
            }
        }
        if !view.scene.shares.is_empty() {
            view.coach.push(Block::note("Small discs mark the cells that each side will get."));
        }
        view.coach.push(Block::Controls(controls));
    }

    fn play_view(&self, voice: Voice) -> View {
        let session = self.session();
        let playable = session.to_act() == Some(&Seat::Human) || self.is_waiting();
        let scene = Scene { playable, ..Scene::of_game(session.game()) };
        let mut view = View::new(scene, self.play_headline(voice));
        let remark = match self.computers.proved.filter(|(after, _)| after == session.board()) {
            _ if session.is_away() => {
                "Moves from here make a variation, in which you play both sides."
            }
            _ if session.forfeit().is_some() => &self.saved().describe(voice),
            Some((_, true)) => "That move was proved best.",
            Some((_, false)) => "That move came from a search: there was no time to prove it.",
            None if self.current.record.is_empty() && session.to_act() == Some(&Seat::Human) => {
                view.coach = self.welcome();
                return view;
            }
            None => return view,
        };
        view.say(remark);
        view
    }

    fn is_forfeit_on_show(&self) -> bool {
        self.session().forfeit().is_some() && self.session().board() == self.current.game().board()
    }

    /// Who is to move on the session's board, or who won.
    pub fn status(&self, voice: Voice) -> String {
        match self.session().forfeit().filter(|_| self.is_forfeit_on_show()) {
            Some(forfeit) => format!("{} wins by forfeit", voice.side(forfeit.side.opponent())),
            None => self.session().board().status_as(voice),
        }
    }

    /// What a first visit offers.
    fn welcome(&self) -> Vec<Block> {
        let length = self.session().board().size().connect();
        let rules = format!("To play, choose a column. The first to get {length} in a line wins.");
        let learn = self.control("Learn to win", Command::Turn(Page::Today));
        let analyse =
            self.control("Analyse a position", Command::Explore(self.game().clone().into()));
        vec![Block::Text(rules), Block::Controls(vec![learn, analyse])]
    }

    /// Whose turn it is, or who won.
    fn play_headline(&self, voice: Voice) -> String {
        let session = self.session();
        let board = session.board();
        let is_person = |side: Side| *session.seat(side) == Seat::Human;
        let is_you = |side| !session.is_away() && is_person(side) && !is_person(side.opponent());
        let mover = voice.side(board.to_move());
        match session.to_act() {
            _ if self.is_forfeit_on_show() => self.status(voice),
            None if board.winner().is_some_and(is_you) => "You win!".to_owned(),
            Some(Seat::Human) if is_you(board.to_move()) => format!("Your move, as {mover}"),
            None | Some(Seat::Human) => board.status_as(voice),
            Some(seat) if self.is_waiting() => {
                format!("{mover} to move ({} is paused)", seat_name(seat))
            }
            Some(seat) => format!("{mover} is thinking ({})", seat_name(seat)),
        }
    }

    fn review_view(&self, voice: Voice) -> View {
        let flaw = self.flaw_on_show();
        let mut scene = match flaw {
            Some(played) => Scene::of(played.board),
            None => Scene::of_game(self.session().game()),
        };
        scene.faulted = flaw.and_then(|played| played.board.landing(played.column).ok());
        scene.playable = !scene.board.is_over();
        scene.arrows_step = true;
        let Some(played) = self.reviewed_move() else {
            return View::new(scene, self.status(voice));
        };
        let mover = played.board.to_move();
        let grade = match played.shown_grade() {
            Some(Grade::Best) => ", a best move".to_owned(),
            Some(Grade::Inaccuracy) => ", an inaccuracy".to_owned(),
            Some(grade) => format!(", a {grade}"),
            None if played.likely_error().is_some() => format!(", a {}", played.grade_in_words()),
            None => String::new(),
        };
        let (ply, name, column) = (played.ply(), voice.side(mover), voice.column(played.column));
        let mut view = View::new(scene, format!("Move {ply}: {name} plays {column}{grade}"));
        view.side = Some(mover);
        view.say(verdict_on(played, voice));
        if flaw.is_none() {
            view.coach.extend(played.why.as_ref().map(|why| Block::Text(why.short_as(voice))));
        }
        // On the board after the move, ticks would be taken for marks on the other side's verdicts.
        if flaw.is_some() || played.is_flawed() && !self.shows_analysis() {
            let best = played.best_columns().iter();
            view.scene.suggested = best.flat_map(|&column| played.board.landing(column)).collect();
            view.scene.is_suggestion_estimated = played.grade().is_none();
        }
        view
    }

    fn exercise_view(&self, run: &ExerciseRun, voice: Voice) -> View {
        let refusal = run.refusal.clone().map(|cause| Message::NoPractice(cause).words(voice));
        let Some(practice) = &run.practice else {
            let headline = if refusal.is_some() { "No puzzle" } else { "Finding a puzzle" };
            let view = View::new(Scene::default(), headline);
            return View { coach: Vec::from_iter(refusal.map(Block::Text)), ..view };
        };
        let mut scene = Scene { playable: self.awaits_answer(), ..Scene::of_game(practice.game()) };
        let hinted = practice.hinted_move().and_then(|column| scene.board.landing(column).ok());
        scene.suggested.extend(hinted);
        scene.threats.extend(practice.hinted_cells().iter().map(|&cell| (cell, None)));
        let remark = refusal.or_else(|| practice.remark(voice));
        View {
            coach: Vec::from_iter(remark.map(Block::Text)),
            side: Some(practice.exercise().game.board().to_move()),
            ..View::new(scene, practice.task(voice))
        }
    }
}

fn verdict_on(played: &Move, voice: Voice) -> String {
    match (played.flaw(voice), &played.judgement) {
        (Some(reason), Some(judgement)) => {
            let best = joined(judgement.best.iter().map(|&column| voice.column(column)), " or ");
            format!("Column {best} was better. This move {reason}.")
        }
        (Some(reason), None) => {
            let better = played.estimated.as_ref().map(|estimated| {
                format!("Column {} looks better. ", estimated.best_in_words(voice))
            });
            format!("{}This move {reason}.", better.unwrap_or_default())
        }
        (None, Some(judgement)) => {
            let result = judgement.score.describe_move(&played.board);
            match (judgement.score.verdict(), judgement.score.plies(&played.board)) {
                (Verdict::Win, 1) => "It wins the game.".to_owned(),
                (Verdict::Loss, _) => format!("Every move loses here. This one {result}."),
                _ => format!("It {result}."),
            }
        }
        (None, None) if played.keeps_outcome() => {
            "It keeps the outcome. There was no time to prove whether it is best.".to_owned()
        }
        (None, None) => match &played.estimated {
            Some(estimated) => estimate_on(estimated, voice),
            None => "Its grade is unknown: the position could not be solved in time.".to_owned(),
        },
    }
}

/// For a move that does not look like an error.
fn estimate_on(estimated: &EstimatedGrade, voice: Voice) -> String {
    let chance = estimated.chance_in_words();
    if estimated.grade == Grade::Best {
        return format!("It looks best, but that is not proved. {chance}");
    }
    let best = estimated.best_in_words(voice);
    format!("It looks fine, but that is not proved. {chance} Column {best} looks a little better.")
}

fn set_up_view(set_up: &SetUp, voice: Voice) -> View {
    let empty = Scene::of(Board::new(set_up.size, set_up.next_disc()));
    let scene = Scene { loose: Some(set_up.columns.clone()), playable: true, ..empty };
    let state = match set_up.board() {
        Ok(board) => {
            let finding = match is_reachable(&board) {
                Some(true) => "This position is legal",
                Some(false) => "No game can stack the discs this way, but you can play from it",
                None => "You can play from this position",
            };
            format!("{finding}: {}.", board.status_as(voice))
        }
        Err(error) => format!("Not legal yet: {}.", words::illegal(&error, voice)),
    };
    let mut view = View::new(scene, "Set up a position");
    if set_up.is_in_doubt {
        view.say("That can be read in more than one way, so check the discs and who moves.");
    }
    view.say(state);
    view
}
