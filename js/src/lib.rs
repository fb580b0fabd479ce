//! The engine of the npm package, as its worker sees it. Requests and answers are JSON, and `package/index.js` has
//! checked the kind of each value.

#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use connect4_app::{Download, Question};
use connect4_coach::review::Review;
use connect4_coach::why::Why;
use connect4_core::{Base, Board, Column, Game, MoveError, Outcome, Side, Size, Voice};
use connect4_solver::book::Book;
use connect4_solver::{
    Computer, Config, Estimate, Evaluator, Level, Limits, SolveError, Solver, Strategy,
};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct Request {
    /// Columns, counted from 0.
    moves: Vec<usize>,
    seconds: Option<f64>,
    #[serde(flatten)]
    task: Task,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Task {
    State,
    Solve,
    Analyze,
    Move { level: usize, seed: u64 },
    Review,
    Why { column: Option<usize> },
}

/// It is thrown as an array of the error's code and its message.
struct Refusal(&'static str, String);

impl From<Refusal> for JsValue {
    fn from(Refusal(code, message): Refusal) -> Self {
        vec![code.to_owned(), message].into()
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        Self(if error.bounds().is_some() { "time-limit" } else { "failed" }, error.to_string())
    }
}

fn game_over() -> Refusal {
    Refusal("game-over", MoveError::GameOver.to_string())
}

/// The column with this index, if it can be played.
fn playable(board: &Board, index: usize) -> Result<Column, &'static str> {
    let column = board.size().columns().nth(index).ok_or("is in no column of this board")?;
    match board.landing(column) {
        Ok(_) => Ok(column),
        Err(MoveError::GameOver) => Err("comes after the end of the game"),
        Err(_) => Err("is in a full column"),
    }
}

fn strategy(level: usize) -> Result<Strategy, Refusal> {
    Level::new(level)
        .map(Strategy::Level)
        .ok_or_else(|| Refusal("option", format!("there is no level {level}")))
}

#[wasm_bindgen]
struct Engine {
    size: Size,
    megabytes: usize,
    solver: Solver,
    computer: Computer,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        rows: usize,
        cols: usize,
        connect: usize,
        megabytes: usize,
    ) -> Result<Self, JsValue> {
        let size =
            Size::new(rows, cols, connect).map_err(|error| Refusal("option", error.to_string()))?;
        Ok(Self::of(size, megabytes))
    }

    /// The name of the file that `request` must wait for, if there is one.
    pub fn needs(&self, request: &str) -> Result<Option<String>, JsValue> {
        let (request, game) = self.read(request)?;
        let board = *game.board();
        let question = match request.task {
            Task::State => return Ok(None),
            Task::Solve | Task::Analyze | Task::Why { .. } => Question::Why(board, None),
            Task::Move { level, .. } => Question::Move(board, strategy(level)?),
            Task::Review => Question::Hint(*game.start(), Estimate::USUAL_NODES),
        };
        Ok(question.download().map(|download| download.name().to_owned()))
    }

    /// Takes the file that [`needs`](Self::needs) has named.
    pub fn supply(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), JsValue> {
        let damaged = |cause: String| Refusal("download", cause);
        if name == Download::Book.name() {
            Book::supply(bytes).map_err(|error| damaged(error.to_string()))?;
            *self = Self::of(self.size, self.megabytes);
        } else {
            Evaluator::supply(&bytes).map_err(|error| damaged(error.to_string()))?;
        }
        Ok(())
    }

    pub fn answer(&mut self, request: &str) -> Result<String, JsValue> {
        let (request, game) = self.read(request)?;
        let time = request.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limits = time.into_iter().fold(Limits::none(), Limits::within);
        Ok(self.carry_out(request.task, &game, &limits)?.to_string())
    }
}

impl Engine {
    fn of(size: Size, megabytes: usize) -> Self {
        let config = Config::default().memory(megabytes).any_board().share_table();
        Self {
            size,
            megabytes,
            solver: Solver::new(config.clone()),
            computer: Computer::with_config(0, config),
        }
    }

    fn read(&self, text: &str) -> Result<(Request, Game), Refusal> {
        let request: Request =
            serde_json::from_str(text).map_err(|error| Refusal("option", error.to_string()))?;
        let mut game = Game::new(Board::new(self.size, Side::X));
        for (number, &index) in (1..).zip(&request.moves) {
            let refusal = |cause: &dyn std::fmt::Display| {
                Refusal("position", format!("move {number} {cause}"))
            };
            let column = playable(game.board(), index).map_err(|cause| refusal(&cause))?;
            game.play(column).map_err(|error| refusal(&error))?;
        }
        Ok((request, game))
    }

    fn carry_out(&mut self, task: Task, game: &Game, limits: &Limits) -> Result<Value, Refusal> {
        let (board, solver) = (game.board(), &mut self.solver);
        Ok(match task {
            Task::State => state(board),
            Task::Solve => json!(solver.solve(board, limits)?.value()),
            Task::Review => {
                let review = Review::of(game, solver, limits)?;
                // A column that counts from 0 would mislead whoever reads a sentence.
                let voice = Voice::default();
                let mut object = review.to_json(Base::Zero, voice);
                object["summary"] = json!(review.summary(voice));
                object
            }
            _ if board.is_over() => return Err(game_over()),
            Task::Analyze => {
                let analysis = solver.analyze(board, limits)?;
                if !analysis.is_complete() {
                    return Err(Refusal(
                        "time-limit",
                        "out of time before every column was solved".to_owned(),
                    ));
                }
                let score = |column| Some(analysis.get(column)?.exact()?.value());
                json!(Vec::from_iter(self.size.columns().map(score)))
            }
            Task::Move { level, seed } => {
                self.computer.reseed(seed);
                let choice = self.computer.choose(strategy(level)?, board, limits);
                json!(choice.ok_or_else(game_over)?.column.index())
            }
            Task::Why { column } => {
                let refusal = |cause| Refusal("option", format!("that move {cause}"));
                let why = match column {
                    Some(index) => Why::column(
                        board,
                        playable(board, index).map_err(refusal)?,
                        solver,
                        limits,
                    )?,
                    None => Why::position(board, solver, limits)?,
                };
                why.ok_or_else(game_over)?.to_json(Base::Zero)
            }
        })
    }
}

fn state(board: &Board) -> Value {
    let size = board.size();
    let row = |row| Vec::from_iter(size.columns().map(|column| board.discs(column).nth(row)));
    let line = match board.outcome() {
        Some(Outcome::Win { cells, .. }) => cells,
        _ => Vec::new(),
    };
    json!({
        "grid": Vec::from_iter((0..size.rows()).rev().map(row)),
        "toMove": board.to_move(),
        "legal": Vec::from_iter(board.legal_moves().map(Column::index)),
        "isOver": board.is_over(),
        "winner": board.winner(),
        "line": Vec::from_iter(line.iter().map(|cell| [size.rows() - 1 - cell.row, cell.column.index()])),
    })
}
