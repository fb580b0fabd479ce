//! The player's progress: a chart of their ratings, and their past games.

use connect4_core::Side;
use connect4_core::text::count;
use connect4_solver::Verdict;
use connect4_solver::session::SavedGame;
use connect4_solver::session::progress::{self, Progress, Summary};
use eframe::egui::{Button, Context, Role, Ui, WidgetInfo};
use egui_plot::{Legend, Line, Plot, Points};

use crate::brain::{Answer, Question};
use crate::platform::{self, Lane, Thinkers};
use crate::theme;
use crate::words::{self, coloured};
use crate::worker::Worker;

const GAMES_AT_FIRST: usize = 30;

pub(crate) struct History {
    /// Finds the mistakes in games that have ended.
    worker: Worker,
    games_shown: usize,
    /// The game whose Delete has been pressed once.
    doomed: Option<String>,
    /// Unfinished games from other tabs, by name.
    others: Vec<(String, SavedGame)>,
}

impl History {
    pub(crate) fn new(thinkers: &Thinkers) -> Self {
        Self {
            worker: Worker::new(thinkers.thinker(Lane::Long)),
            games_shown: GAMES_AT_FIRST,
            doomed: None,
            others: Vec::new(),
        }
    }

    /// An error says why a review could not be stored.
    pub(crate) fn think(
        &mut self,
        context: &Context,
        progress: &mut Progress,
    ) -> std::io::Result<()> {
        let past = progress.summary().unreviewed().cloned();
        let question = past.as_ref().map(|past| Question::review(past.saved.game(), false));
        self.worker.want(context, question.clone());
        match past.zip(question.and_then(|question| self.worker.answer(&question))) {
            Some((past, Answer::Review(review))) => {
                progress.note_review(&past.name, &past.saved, review)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn look_for_other_games(&mut self) {
        let read = |other: platform::OtherGame| {
            Some((other.name, SavedGame::read(other.text.as_bytes()).ok()?))
        };
        self.others = platform::other_games()
            .into_iter()
            .filter_map(read)
            .filter(|(_, saved)| !saved.game().board().is_over() || !saved.variations().is_empty())
            .collect();
    }

    /// Gives the game to open, if one was chosen, or why one could not be deleted.
    pub(crate) fn panel(
        &mut self,
        ui: &mut Ui,
        progress: &mut Progress,
    ) -> std::io::Result<Option<SavedGame>> {
        ui.label(progress.summary().to_string());
        let mut chosen = None;
        for (at, (name, saved)) in self.others.clone().into_iter().enumerate() {
            if at == 0 {
                ui.separator();
                ui.strong("From other tabs and visits");
            }
            match self.row(ui, &name, &saved, "Left open") {
                Some(Action::Open) => chosen = Some(saved),
                Some(Action::Delete) => {
                    platform::forget_game(&name);
                    self.look_for_other_games();
                }
                None => {}
            }
        }
        ui.separator();
        let games = &progress.summary().games;
        ui.strong(if games.is_empty() {
            "Finished games will be listed here."
        } else {
            "Past games"
        });
        let mut deleted = None;
        for past in games.iter().rev().take(self.games_shown) {
            let result = match past.verdict {
                Some(Verdict::Win) => "Won".to_owned(),
                Some(Verdict::Loss) => "Lost".to_owned(),
                _ => coloured(past.saved.game().board().status()),
            };
            match self.row(ui, &past.name, &past.saved, &format!("{result}, {}", ago(past.time))) {
                Some(Action::Open) => chosen = Some(past.saved.clone()),
                Some(Action::Delete) => deleted = Some(past.name.clone()),
                None => {}
            }
        }
        if games.len() > self.games_shown && ui.button("Show more").clicked() {
            self.games_shown *= 2;
        }
        deleted.map_or(Ok(()), |name| progress.delete_game(&name)).map(|()| chosen)
    }

    fn row(&mut self, ui: &mut Ui, name: &str, saved: &SavedGame, title: &str) -> Option<Action> {
        let [red, yellow] = Side::BOTH.map(|side| words::seat(saved.seat(side)));
        let text = format!(
            "{title}: {red} against {yellow}, {}",
            count(saved.game().board().ply(), "move")
        );
        ui.label(&text);
        let is_doomed = self.doomed.as_deref() == Some(name);
        let buttons = ui.horizontal(|ui| {
            ["Open", if is_doomed { "Really delete" } else { "Delete" }].map(|verb| {
                let button = ui.add(Button::new(verb));
                button.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("{verb}: {text}"))
                });
                button.clicked()
            })
        });
        match buttons.inner {
            [true, _] => return Some(Action::Open),
            [_, true] if is_doomed => return Some(Action::Delete),
            [_, true] => self.doomed = Some(name.to_owned()),
            _ => {}
        }
        None
    }
}

enum Action {
    Open,
    Delete,
}

fn ago(time: u64) -> String {
    let minutes = (progress::now().saturating_sub(time) / 60) as usize;
    match minutes {
        0 => "just now".to_owned(),
        1..60 => format!("{} ago", count(minutes, "minute")),
        60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        _ => format!("{} ago", count(minutes / 1440, "day")),
    }
}

pub(crate) fn chart(ui: &mut Ui, summary: &Summary) {
    let ratings = [
        ("Games", &summary.game_rating, theme::FRAME_LIGHT),
        ("Puzzles", &summary.puzzle_rating, theme::FAULT),
    ];
    if ratings.iter().all(|(_, rating, _)| rating.history().is_empty()) {
        ui.label(
            "Play a level with no help, or try a puzzle, and your ratings will be drawn here.",
        );
        return;
    }
    let plot = Plot::new("ratings")
        .show_grid(false)
        .legend(Legend::default())
        .x_axis_label("results")
        .y_axis_label("rating");
    let plot = plot
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .include_x(0.0)
        .include_x(10.0)
        .include_y(800.0)
        .include_y(1000.0);
    let plot = plot.show(ui, |plot| {
        for (name, rating, colour) in ratings {
            let points: Vec<_> =
                (1..).zip(rating.history()).map(|(at, &value)| [f64::from(at), value]).collect();
            plot.line(Line::new(name, points.clone()).color(colour).width(2.5));
            plot.points(Points::new(name, points).color(colour).radius(3.0));
        }
    });
    plot.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Chart of your ratings"));
}
