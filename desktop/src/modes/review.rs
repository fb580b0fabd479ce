//! Going over a game or one of its variations.

use connect4_core::{Column, Side};
use connect4_solver::review::{Grade, Move, Review};
use connect4_solver::session::{Seat, Session};
use connect4_solver::training::Exercise;
use eframe::egui::{Button, CollapsingHeader, Context, Ui};

use crate::board::Scene;
use crate::brain::{Answer, Question};
use crate::panels::{graph, moves};
use crate::platform::{Lane, Thinkers};
use crate::view::View;
use crate::words::{colour, coloured, listed};
use crate::worker::Worker;

pub(crate) struct Reviewing {
    worker: Worker,
    /// The latest review. It stays while the next is made, so that the panel does not flicker.
    review: Option<Result<Review, String>>,
}

fn best(played: &Move) -> &[Column] {
    played.judgement.as_ref().map_or(&[], |judgement| &judgement.best)
}

impl Reviewing {
    pub(crate) fn new(thinkers: &Thinkers) -> Self {
        Self { worker: Worker::new(thinkers.thinker(Lane::Long)), review: None }
    }

    /// `session` is given if the review is on show.
    pub(crate) fn think(&mut self, context: &Context, session: Option<&Session>) {
        let question = session.map(|session| Question::review(&session.whole_line(), true));
        self.worker.want(context, question.clone());
        match question.map(|question| self.worker.answer(&question)) {
            Some(Some(Answer::Review(review))) if self.review().is_none_or(|old| old != review) => {
                self.review = Some(Ok(review.clone()))
            }
            Some(Some(Answer::Refused(cause))) => self.review = Some(Err(cause.clone())),
            None => self.review = None,
            Some(_) => {}
        }
    }

    pub(crate) fn take_failure(&mut self) -> bool {
        self.worker.take_failure()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    fn review(&self) -> Option<&Review> {
        self.review.as_ref()?.as_ref().ok()
    }

    /// The move that led to the board on show.
    fn shown(&self, session: &Session) -> Option<&Move> {
        let last = session.game().last_move()?.column;
        self.review()?.moves().iter().find(|played| {
            played.column == last && played.board.after(last).as_ref() == Ok(session.board())
        })
    }

    /// A move that was not best is shown from the board before it, with its reason. Then the
    /// ticks, the verdicts and a click are all the mover's. `with_verdicts` says that there are any.
    pub(crate) fn view(&self, session: &Session, with_verdicts: bool) -> View {
        let scene = Scene {
            playable: !session.board().is_over(),
            arrows_step: true,
            ..Scene::of_game(session.game())
        };
        let Some(played) = self.shown(session) else {
            return View::new(scene, coloured(session.board().status()));
        };
        let mover = played.board.to_move();
        let grade = match played.grade() {
            Some(Grade::Best) => ", a best move".to_owned(),
            Some(Grade::Inaccuracy) => ", an inaccuracy".to_owned(),
            Some(grade) => format!(", a {grade}"),
            None => String::new(),
        };
        let mut view = View::new(
            scene,
            format!("Move {}: {} plays {}{grade}", played.ply(), colour(mover), played.column),
        );
        view.side = Some(mover);
        view.remark = Some(match (played.reason(), &played.judgement) {
            (Some(reason), Some(_)) => format!(
                "Column {} was better. This move {}.",
                listed(best(played), " or "),
                coloured(reason)
            ),
            (Some(reason), None) => format!("This move {reason}."),
            (None, Some(judgement)) => {
                format!("It {}.", judgement.score.describe_move(&played.board))
            }
            (None, None) => {
                "Its grade is unknown: the position could not be solved in time.".to_owned()
            }
        });
        let is_being_played = session.line_number() > 0 && !session.game().can_redo();
        let is_flawed = played.reason().is_some();
        let is_shown_before = is_flawed && !is_being_played;
        if is_shown_before {
            view.scene = Scene {
                playable: true,
                arrows_step: true,
                faulted: played.board.landing(played.column).ok(),
                ..Scene::of(played.board)
            };
            view.why.clone_from(&played.why);
        } else if let Some((remark, why)) = view.remark.as_mut().zip(played.why.as_ref()) {
            *remark += &format!(" {}", coloured(why));
        }
        if is_shown_before || is_flawed && !with_verdicts {
            view.scene.suggested =
                best(played).iter().flat_map(|&column| played.board.landing(column)).collect();
        }
        view
    }

    /// Gives the mistakes to try again, if that was asked for.
    pub(crate) fn panel(&self, ui: &mut Ui, session: &mut Session) -> Option<Vec<Exercise>> {
        let review = match &self.review {
            Some(Ok(review)) if !review.moves().is_empty() => review,
            other => {
                ui.label(match other {
                    Some(Ok(_)) => "There are no moves to review yet.",
                    Some(Err(cause)) => cause,
                    None if self.is_busy() => "Solving every position of the game...",
                    None => "There is no review.",
                });
                return None;
            }
        };
        if let Some(ply) = graph::show(ui, review, session.board().ply()) {
            session.browse(ply);
        }
        let mut mistakes: Vec<_> = review
            .moves()
            .iter()
            .filter(|played| played.grade().is_some_and(Grade::is_error))
            .collect();
        // People want their own mistakes, if they made any.
        let is_own = |played: &&Move| *session.seat(played.board.to_move()) == Seat::Human;
        if mistakes.iter().any(is_own) {
            mistakes.retain(is_own);
        }
        let retry = ui.horizontal_wrapped(|ui| {
            let deciding = review.deciding_move();
            let button = Button::new(deciding.map_or("No deciding move".to_owned(), |played| {
                format!("Deciding move: {}", played.ply())
            }));
            if ui
                .add_enabled(deciding.is_some(), button)
                .on_hover_text(coloured(review.summary()))
                .clicked()
            {
                session.browse(deciding.map_or(0, Move::ply));
            }
            ui.add_enabled(!mistakes.is_empty(), Button::new("Try again")).clicked()
        });
        for side in Side::BOTH {
            review.marks(side).map(|marks| ui.small(format!("{} {marks}.", colour(side))));
        }
        if let Some(judgement) = self
            .shown(session)
            .and_then(|played| played.judgement.as_ref())
            .filter(|judgement| !judgement.line.is_empty())
        {
            CollapsingHeader::new("Full proof")
                .show(ui, |ui| ui.label(listed(&judgement.line, " ")));
        }
        ui.separator();
        moves::show(ui, session, Some(review));
        retry.inner.then(|| mistakes.into_iter().map(Exercise::of_mistake).collect())
    }
}
