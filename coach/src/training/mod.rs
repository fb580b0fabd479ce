//! Exercises: rated puzzles, defences, the opening drill, and one's own mistakes.
//!
//! A front end keeps a [`Practice`], and has a [`Trainer`] carry out each [`Task`] that changes it.
//!
//! ```
//! use connect4_core::Column;
//! use connect4_coach::training::{Task, Trainer};
//! use connect4_solver::{Limits, Solver};
//!
//! let mut trainer = Trainer::new(1);
//! let mut solver = Solver::default();
//! let drill = trainer.carry_out(Task::Drill, &mut solver, &Limits::none())?;
//! let edge = Column::from_number(1).unwrap();
//! let drill = trainer.carry_out(Task::Play(Box::new(drill), edge), &mut solver, &Limits::none())?;
//! assert!(drill.why().is_some() && !drill.awaits_move());
//! # Ok::<(), connect4_coach::puzzle::PuzzleError>(())
//! ```

mod exercise;
mod judging;
mod opponent;
mod practice;
mod trainer;

pub use exercise::{Exercise, Kind};
pub use practice::Practice;
pub use trainer::{Task, Trainer};
