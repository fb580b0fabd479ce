//! The native half of the Python module `connect4`. `source/connect4/_native.pyi` documents it.

mod arena;
mod batch;
mod board;
mod cluster;
mod coach;
mod fork;
mod given;
mod grade;
mod input;
mod pickle;
mod picture;
mod player;
mod solver;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::arena::{answer_turn, match_json};
    #[pymodule_export]
    use super::cluster::{Coordinator, Worker};
    #[pymodule_export]
    use super::coach::{review_json, why_json};
    #[pymodule_export]
    use super::given::BoardObject;
    #[pymodule_export]
    use super::grade::grade_json;
    #[pymodule_export]
    use super::player::Player;
    #[pymodule_export]
    use super::solver::Solver;

    #[pymodule_init]
    fn prepare(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::fork::prepare(module)
    }
}
