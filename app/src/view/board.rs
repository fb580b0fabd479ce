//! The board of each mode, with its headline and what the coach says of it.

use connect4_core::{Board, Cell, Voice};
use connect4_solver::Bounds;

use super::parts::{Block, View};
use super::scene::{Marks, Scene};
use crate::command::{Command, Mode};
use crate::exercises::ExerciseRun;
use crate::learning::Page;
use crate::message::Message;
use crate::session::{Forfeit, Seat};
use crate::set_up::{SetUp, is_reachable};
use crate::state::App;
use crate::thinking::{Answer, JobKind};
use crate::words::{self, player_name};

impl App {
    pub(super) fn board_view(&self, voice: Voice) -> View {
        let mut view = match (&self.editor.on_show, self.exercise_run()) {
            (Some(set_up), _) => return set_up_view(set_up, voice),
            (None, Some(run)) => self.exercise_view(run, voice),
            (None, None) if self.mode == Mode::Review => self.review_view(voice),
            (None, None) if self.mode == Mode::Progress => return View::page("Progress"),
            (None, None) if self.mode == Mode::Learn => self.page_view(voice),
            (None, None) => self.play_view(voice),
        };
        if self.is_on_game() && self.is_forfeit_on_show() && self.reviewed_move().is_none() {
            view.side = self.session().winner();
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
                let mut verdicts = verdicts.clone();
                // Whoever follows a link has not asked for traps.
                verdicts.traps.take_if(|_| self.is_studying());
                let key = if verdicts.traps.is_some() {
                    "and in how many moves. Each dot is a reply that does not throw that away"
                } else if verdicts.estimate.is_none() {
                    "and in how many moves"
                } else {
                    "or with a dashed border, its estimated chance"
                };
                let mover = voice.side(board.to_move());
                view.coach.push(Block::Note(format!(
                    "Above each column: how it ends for {mover}, {key}."
                )));
                view.scene.verdicts = Some(verdicts);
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
        let lead = self.lead_to_example(voice).unwrap_or_default();
        if self.advice.tells_in_full {
            view.coach.clear();
            view.scene.mark(Marks::full(why).without_last(self.advice.undrawn_moves));
            view.say(lead + &why.told(voice));
        } else {
            view.scene.mark(Marks::short(why));
            view.say(lead + &why.short_as(voice));
        }
        if matches!(self.page(), Some(Page::Lesson(_))) {
            view.scene.suggested.extend(why.better_move());
        }
        // On a disc of the better line, the sign would blame the wrong move.
        let line = &view.scene.line;
        view.scene.faulted.take_if(|cell| line.contains(&cell.column) && line[0] != cell.column);
        if !view.scene.shares.is_empty() {
            view.coach.push(Block::note("Small discs mark the cells that each side will get."));
        }
    }

    fn play_view(&self, voice: Voice) -> View {
        let session = self.session();
        if self.is_studying() {
            return self.study_view(voice);
        }
        let has_result = self.is_game_over_on_show();
        let playable = !has_result && (session.to_act() == Some(&Seat::Human) || self.is_waiting());
        let scene = Scene { playable, ..Scene::of_game(session.game()) };
        let has_players = self.current.record.has_players || self.current.is_open();
        let cards = has_players.then(|| self.cards(voice));
        let mut view = View { cards, has_result, ..View::new(scene, self.play_headline(voice)) };
        let is_a_guess = self.computers.unproved == Some(*session.board());
        if session.is_away() {
            view.say("You are looking back. A move from here starts a variation.");
        } else if has_result {
            view.coach = self.last_words(voice);
            let is_person = |side| *session.seat(side) == Seat::Human;
            view.scene.is_players_win = session.winner().is_some_and(is_person);
            view.scene.deciding = self.deciding_cell();
        } else if is_a_guess {
            view.say("There was no time to prove that move best.");
        } else if self.current.record.is_empty() && playable {
            let length = session.board().size().connect();
            view.say(format!(
                "Choose a column to drop a disc. The first to get {length} in a line wins."
            ));
        }
        view
    }

    fn study_view(&self, voice: Voice) -> View {
        let board = self.session().board();
        let scene = Scene { playable: !board.is_over(), ..Scene::of_game(self.session().game()) };
        let mut view = View::new(scene, board.status_as(voice));
        if let Some(Answer::Verdicts(verdicts)) = self.jobs.answer(JobKind::Analysis)
            && let Some(score) = verdicts.analysis.bounds().and_then(Bounds::exact)
        {
            view.say(format!("With best play: {}.", score.describe_as(board, voice)));
        }
        view
    }

    fn deciding_cell(&self) -> Option<Cell> {
        let played = self.latest_review()?.deciding_move()?;
        let is_the_losers = self.session().winner() != Some(played.board.to_move());
        played.board.landing(played.column).ok().filter(|_| is_the_losers)
    }

    /// What is said when a game has ended.
    fn last_words(&self, voice: Voice) -> Vec<Block> {
        let is_a_fault = self.session().forfeit().is_some_and(Forfeit::is_a_fault);
        let words = if is_a_fault {
            Some(self.saved().describe(voice))
        } else {
            self.latest_review().and_then(|review| self.decision(review, voice))
        };
        Vec::from_iter(words.map(Block::Text))
    }

    fn is_forfeit_on_show(&self) -> bool {
        self.session().forfeit().is_some() && self.session().board() == self.current.game().board()
    }

    /// Who is to move on the session's board, or who won.
    pub fn status(&self, voice: Voice) -> String {
        match self.session().forfeit().filter(|_| self.is_forfeit_on_show()) {
            Some(forfeit) => {
                format!("{} wins {}", voice.side(forfeit.side.opponent()), forfeit.manner())
            }
            None => self.session().board().status_as(voice),
        }
    }

    /// Whose turn it is, or who won.
    fn play_headline(&self, voice: Voice) -> String {
        let session = self.session();
        let board = session.board();
        let mover = board.to_move();
        let has_result = self.is_game_over_on_show()
            && self.current.record.has_players
            && self.lone_person().is_some();
        if let Some(winner) = session.winner().filter(|_| has_result) {
            let verb = if self.lone_person() == Some(winner) { "win" } else { "wins" };
            let manner = session.forfeit().map(|forfeit| format!(" {}", forfeit.manner()));
            return format!("{} {verb}{}", self.name_of(winner, voice), manner.unwrap_or_default());
        }
        let colour = voice.side(mover);
        match session.to_act() {
            Some(Seat::Human) if !session.is_away() && self.lone_person() == Some(mover) => {
                format!("Your move, as {colour}")
            }
            None | Some(Seat::Human) => self.status(voice),
            Some(seat) if self.is_waiting() => {
                format!("{colour} to move ({} is paused)", player_name(seat))
            }
            Some(seat) => format!("{colour} is thinking ({})", player_name(seat)),
        }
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
        scene.is_players_win =
            scene.board.winner() == Some(practice.exercise().game.board().to_move());
        scene.threats.extend(practice.hinted_cells().iter().map(|&cell| (cell, None)));
        let is_at_start = practice.game().board() == practice.exercise().game.board();
        scene.faulted = self.retried_move().filter(|_| is_at_start);
        let remark = refusal
            .or_else(|| practice.remark(voice))
            .or_else(|| scene.faulted.and(self.series_title()));
        let may_try_again = practice.why().is_some() && self.is_exercise_open();
        let remark = remark.map(|text| if may_try_again { text + " Try again." } else { text });
        View {
            coach: Vec::from_iter(remark.map(Block::Text)),
            side: Some(practice.exercise().game.board().to_move()),
            ..View::new(scene, practice.task(voice))
        }
    }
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
