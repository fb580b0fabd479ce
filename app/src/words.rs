//! The one place where messages become sentences, with the sides' names and the base of a [`Voice`].

use std::time::Duration;

use connect4_core::format::{ReadError, Remedy};
use connect4_core::text::{count, joined, listed, printable};
use connect4_core::{Board, Column, MoveError, SetupError, Side, Voice};
use connect4_solver::Strategy;

use crate::message::{Message, Refusal};
use crate::session::Seat;
use crate::store::Unrated;
use crate::thinking::{Answer, Download, Hint, Verdicts};

/// A player in a word or two, without its settings.
pub fn player_name(seat: &Seat) -> String {
    match seat {
        Seat::Computer(Strategy::Level(level)) => format!("level {level}"),
        Seat::Computer(strategy) => strategy.name().to_owned(),
        other => other.to_string(),
    }
}

/// What the columns of a board that has so many are called.
pub fn columns_in_words(cols: usize) -> String {
    let last = Column::from_number(cols).map_or('a', Column::letter);
    format!("the columns are a to {last}, or 1 to {cols}")
}

/// Such as `2:59`. It shows 0:00 only once no time is left.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Such as `868 (-32)`.
pub(crate) fn rating_change([before, after]: [u32; 2]) -> String {
    format!("{after} ({:+})", i64::from(after) - i64::from(before))
}

pub fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

impl Message {
    pub fn words(&self, voice: Voice) -> String {
        match self {
            Self::TookBack(cells) => format!("Took back {}.", listed(cells, "and")),
            Self::Replayed(cells) => format!("Replayed {}.", listed(cells, "and")),
            Self::Played { side, seat, cell, is_proved } => {
                let proof = match seat {
                    _ if *is_proved => ", proved best",
                    Seat::Computer(Strategy::Perfect) => {
                        ", by search: there was no time to prove it"
                    }
                    _ => "",
                };
                format!("{} ({seat}) plays {cell}{proof}", voice.side(*side))
            }
            Self::NoMove(seat, Some(cause)) => format!("{} gave no move: {cause}", player_name(seat)),
            Self::NoMove(_, None) => "Stopped.".to_owned(),
            Self::Advice(board, answer) => advice(board, answer, voice),
            Self::Reviewed(review) => review.summary(voice),
            Self::PracticeBegun(practice)
            | Self::PracticeHint(practice)
            | Self::PracticeStep { practice, .. } => practice.remark(voice).unwrap_or_default(),
            Self::NoPractice(cause) => format!("That did not work: {cause}."),
            Self::Kept { is_lasting: true, .. } => "Your last game is kept.".to_owned(),
            Self::Kept { .. } => {
                "Your last game is not stored, and lasts only until you leave.".to_owned()
            }
            Self::LineDeleted => "The variation is deleted.".to_owned(),
            Self::ChangedElsewhere => "This game was changed in another window.".to_owned(),
            Self::NoLongerRated(cause) => unrated(*cause),
            Self::Rating(change) => format!("Your rating is now {}.", rating_change(*change)),
            Self::OutOfTime(side) => format!("{} has run out of time.", voice.side(*side)),
            Self::ProgramUnseated(side, seat) => {
                format!("You now play {}, in place of the program {seat}.", voice.side(*side))
            }
            Self::Imported { added, deleted } => imported(*added, *deleted),
            Self::CannotStore(cause) => {
                format!("Your games and progress cannot be kept after you leave: {cause}.")
            }
            // Either may quote a file.
            Self::LeftOut(fault) => printable(fault),
            Self::CannotRestore(cause) => {
                format!("The last game could not be restored: {}", printable(cause))
            }
            Self::BadLink(error) => format!("This link holds no position: {}.", error.cause()),
            Self::Fetching(Download::Book) => "Downloading what the computer knows of the opening.".to_owned(),
            Self::NotFetched(Download::Book) => "A download failed, so the coach is slow early in a game, and the highest levels cannot play.".to_owned(),
            Self::Fetching(Download::Evaluator) => "Downloading what the computer knows of this board.".to_owned(),
            Self::NotFetched(Download::Evaluator) => "A download failed, so this board has no chances, and hints and the highest levels are weaker.".to_owned(),
            Self::ThinkingFailed => "The computer's thinking failed. This is a bug.".to_owned(),
        }
    }
}

fn imported(added: usize, deleted: usize) -> String {
    let mut text = match added {
        0 => "That file holds nothing that is not here already.".to_owned(),
        _ => format!("Added {} to your progress.", count(added, "record")),
    };
    if deleted > 0 {
        let games = count(deleted, "game");
        text += &format!(" You have deleted {games} in it, which Progress can bring back.");
    }
    text
}

/// An answer in a sentence. Verdicts and reviews are drawn, and this gives only what goes beside them.
pub(crate) fn advice(board: &Board, answer: &Answer, voice: Voice) -> String {
    match answer {
        Answer::Hint(found) => hint(board, found, voice),
        Answer::Why(why) => why.short_as(voice),
        Answer::Solved(bounds, best) => match (bounds.exact(), bounds.verdict()) {
            (Some(score), _) if best.is_empty() => format!("{}.", score.describe_as(board, voice)),
            (Some(score), _) => {
                let best = voice.any_move(board, best);
                let mover = voice.side(board.to_move());
                format!("{}. Best for {mover}: {best}.", score.describe_as(board, voice))
            }
            (None, verdict) => {
                let known = verdict.map(|verdict| verdict.describe_as(board, voice));
                let known = known.as_deref().unwrap_or("The result is not known");
                format!("{known} (score {} to {}).", bounds.lower, bounds.upper)
            }
        },
        Answer::Count(count) => format!("Complete games from here: {count:#}"),
        Answer::Verdicts(Verdicts { estimate: None, .. }) => String::new(),
        Answer::Verdicts(verdicts) => {
            let best = verdicts
                .likely_best()
                .map(|best| format!("{} looks best. ", voice.one_move(board, best)));
            let chances = verdicts
                .chances()
                .map(|(column, chance)| format!("{chance} {}", voice.at(board, column)));
            let chances = joined(chances, ", ");
            format!("{}Estimated chances, which are no proof: {chances}.", best.unwrap_or_default())
        }
        Answer::Review(review) => review.summary(voice),
        Answer::Unsolved => "That is not solved, so there is no reason to give.".to_owned(),
        Answer::Refused(cause) => format!("There is no answer: {cause}."),
        Answer::Move { .. } | Answer::Practice(_) => String::new(),
    }
}

fn hint(board: &Board, hint: &Hint, voice: Voice) -> String {
    let Hint { choice, bounds, chance, answers, harder } = hint;
    let opponent = voice.side(board.to_move().opponent());
    let worth = choice.proved.map(|score| score.describe_move(board));
    let worth = worth.as_deref().unwrap_or("looks best, but that is not proved");
    let mut text = format!("Hint: {} {worth}.", voice.one_move(board, choice.column));
    text.extend(bounds.map(|bounds| format!(" It {}.", bounds.describe_move(board))));
    text.extend(chance.map(|chance| format!(" Its estimated chance is {chance}.")));
    if let Some(answers) = answers {
        text += &format!(" It leaves {opponent} {}.", count(*answers, "right answer"));
    }
    if let Some((column, answers)) = harder {
        text += &format!(
            " {} loses sooner, but leaves only {answers}.",
            voice.one_move(board, *column)
        );
    }
    text
}

pub(crate) fn unrated(cause: Unrated) -> String {
    let cause = match cause {
        Unrated::NoLevel => "only your games against a level count",
        Unrated::OtherBoard => "only games on the standard board count",
        Unrated::Arrived => "it was not played here from the start",
        Unrated::Hint => "you had help",
        Unrated::Analysis => "it was analysed before its end",
        Unrated::TakeBack => "a move was taken back",
        Unrated::Variation => "a variation was tried, or made the game",
        Unrated::SeatChange => "the players changed",
        Unrated::HasResult => "it has had its result",
    };
    format!("This game is not rated: {cause}.")
}

pub(crate) fn illegal(error: &SetupError, voice: Voice) -> String {
    let [x_name, o_name] = Side::BOTH.map(|side| voice.side(side));
    match *error {
        SetupError::Counts { x, o } | SetupError::Turn { x, o, .. } => {
            let counts = format!("{x_name} has {x} and {o_name} has {o}");
            format!("impossible disc counts: {counts}, but they take turns")
        }
        SetupError::PlayedOn(side) => {
            let winner = voice.side(side);
            format!("discs were played after the game was over: {winner} already had a line")
        }
        _ => error.to_string(),
    }
}

/// Why text is no position, and what a person with no flags to give can do about it.
fn unreadable(error: &ReadError) -> String {
    let advice = match error.remedy() {
        Some(Remedy::Size { .. }) => "; start a new game of that size first",
        Some(Remedy::Base) => "; number the columns from 1, or write them as letters",
        Some(Remedy::Field | Remedy::Format) => "; give the position by itself",
        _ => "",
    };
    format!("{}{advice}", error.cause())
}

impl Refusal {
    /// A clause, with no capital and no full stop.
    pub fn words(&self, voice: Voice) -> String {
        let words = match self {
            Self::NotNow => "that cannot be done here",
            Self::DuringPuzzle => "not during a puzzle",
            Self::DuringLesson => "this board is only an example",
            Self::InExplorer => "not in the explorer",
            Self::ExerciseOver => "this exercise is over",
            Self::GameOver | Self::Move(MoveError::GameOver) => "the game is over",
            Self::ComputersTurn(side, seat) => {
                &format!("it is {0}'s turn, and {seat} plays {0}", voice.side(*side))
            }
            Self::HumansTurn => "it is a human's turn",
            Self::Move(MoveError::ColumnFull(column)) => {
                &format!("column {} is full", voice.column(*column))
            }
            Self::Move(MoveError::NoSuchColumn { cols, .. }) => {
                &format!("there is no such column: {}", columns_in_words(*cols))
            }
            Self::OnlyComputerMoved => "there is nothing to take back: only the computer has moved",
            Self::NothingToUndo => "there is nothing to take back",
            Self::NothingToRedo => "there is nothing to redo",
            Self::NothingToLeave => "there is no puzzle or variation to leave",
            Self::NothingToResign => "no game of yours is under way",
            Self::NoMistake => "there is no mistake of yours to try again",
            Self::NothingDue => {
                "nothing is due. Cards, failed puzzles and mistakes from your games come back here"
            }
            Self::NoNewCard => "you have met every card for that side",
            Self::NoSuchLesson => "there is no such lesson or idea",
            Self::NoSuchCard => "there is no such card",
            Self::NoSuchLine => "there is no such variation",
            Self::NoDeletedLine => "no variation of this game has been deleted",
            Self::NoSuchGame => "there is no such game",
            Self::NotLegal(error) => &illegal(error, voice),
            Self::Unreadable { error, has_lines: true } => {
                &format!("line {}: {}", error.line(), unreadable(error))
            }
            Self::Unreadable { error, .. } => &unreadable(error),
            Self::Failed(cause) => &printable(cause),
        };
        words.to_owned()
    }
}
