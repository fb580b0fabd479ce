//! A review: the move on show, and each side's figures.

use connect4_coach::review::{EstimatedGrade, Grade, Move, Review};
use connect4_core::{Side, Voice};
use connect4_solver::Verdict;

use super::parts::{Block, Figure, View};
use super::scene::Scene;
use crate::state::App;
use crate::thinking::{Answer, JobKind};

impl App {
    pub(super) fn review_view(&self, voice: Voice) -> View {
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
        let mut view = View::new(scene, self.headline(played, voice));
        view.side = Some(played.board.to_move());
        if self.hidden_mistake().is_some() {
            let flaw = played.flaw(voice).unwrap_or_default();
            let better = if played.is_error() {
                "There was a better move."
            } else {
                "Perfect play had won already, but another move holds out longer."
            };
            view.say(format!("{} {flaw}. {better}", played.name(voice)));
            return view;
        }
        // Such a reason says it all.
        let is_told = flaw.and_then(|flaw| flaw.why.as_ref()?.better_move()).is_some();
        if !is_told {
            view.say(verdict_on(played, voice));
        }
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

    pub(super) fn review_panel(&self, voice: Voice) -> Vec<Block> {
        let text = match (&self.advice.review, self.jobs.answer(JobKind::Review)) {
            (_, Some(Answer::Refused(cause))) => cause,
            (Some(review), _) if !review.moves().is_empty() => {
                return self.review_blocks(review, voice);
            }
            (Some(_), _) if self.session().forfeit().is_some() => &self.saved().describe(voice),
            (Some(_), _) => "There are no moves to review yet.",
            (None, _) if self.jobs.is_busy(JobKind::Review) => "Checking every move of the game.",
            (None, _) => "There is no review.",
        };
        vec![Block::text(text)]
    }

    fn review_blocks(&self, review: &Review, voice: Voice) -> Vec<Block> {
        let person = self.reviewed_person();
        let sides = Side::BOTH.into_iter().filter(|&side| person.is_none_or(|own| own == side));
        let figures = sides.filter_map(|side| self.scorecard(review, side, voice));
        let mut blocks = Vec::from_iter(figures.map(|figure| Block::Figures(vec![figure])));
        blocks.push(Block::Graph(review.clone(), self.session().board().ply()));
        blocks.extend(self.lines(Some(review), voice));
        blocks.extend(self.session().forfeit().map(|_| Block::Text(self.saved().describe(voice))));
        blocks.extend(self.decision(review, voice).map(Block::Text));
        // That card has the better move on it.
        if self.hidden_mistake().is_none() {
            blocks.extend(self.departure(voice));
        }
        blocks
    }

    fn scorecard(&self, review: &Review, side: Side, voice: Voice) -> Option<Figure> {
        let card = review.scorecard(side)?;
        let has_players = self.current.record.has_players;
        let name =
            if has_players { self.name_of(side, voice) } else { voice.side(side).to_owned() };
        let about = if card.is_estimated { "about " } else { "" };
        Some(Figure {
            label: format!("{name}: {}", card.counts_in_words()),
            value: format!("{about}{:.0}% accuracy", card.accuracy),
            side: Some(side),
        })
    }

    fn headline(&self, played: &Move, voice: Voice) -> String {
        let grade = match played.shown_grade() {
            Some(Grade::Best) => ", best".to_owned(),
            Some(Grade::Inaccuracy) => ", an oversight".to_owned(),
            Some(grade) => format!(", a {grade}"),
            None if played.likely_error().is_some() => format!(", a {}", played.grade_in_words()),
            None => String::new(),
        };
        let mover = played.board.to_move();
        let whose = match self.reviewed_person() {
            Some(person) if person == mover => "Your".to_owned(),
            _ => format!("{}'s", voice.side(mover)),
        };
        format!("{whose} move {}: {}{grade}", played.board.move_number(), played.name(voice))
    }
}

fn verdict_on(played: &Move, voice: Voice) -> String {
    let (name, best) = (played.name(voice), played.best_in_words(voice));
    match (played.flaw(voice), &played.judgement) {
        (Some(flaw), Some(_)) => format!("{name} {flaw}. Better was {best}."),
        (Some(flaw), None) if played.estimated.is_some() => {
            format!("{name} {flaw}; {best} looks better.")
        }
        (Some(flaw), None) => format!("{name} {flaw}."),
        (None, Some(judgement)) => {
            let result = judgement.score.describe_move(&played.board);
            match (judgement.score.verdict(), judgement.score.plies(&played.board)) {
                (Verdict::Win, 1) => "It wins the game.".to_owned(),
                (Verdict::Loss, _) => format!("Every move loses here. This one {result}."),
                _ => format!("It {result}."),
            }
        }
        (None, None) if played.keeps_outcome() => {
            "It gives nothing away. There was no time to prove whether it is best.".to_owned()
        }
        (None, None) => match &played.estimated {
            Some(estimated) => estimate_on(estimated, &best),
            None => "Its grade is unknown: the position could not be solved in time.".to_owned(),
        },
    }
}

/// For a move that does not look like an error.
fn estimate_on(estimated: &EstimatedGrade, best: &str) -> String {
    let chance = estimated.chance_in_words();
    if estimated.grade == Grade::Best {
        return format!("It looks best, but that is not proved. {chance}");
    }
    format!("It looks fine, and {best} a little better, but that is not proved. {chance}")
}
