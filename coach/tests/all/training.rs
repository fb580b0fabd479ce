//! Exercises.

use connect4_coach::training::{Exercise, Task};
use connect4_core::{Side, Size, Voice};

use crate::common::*;
use crate::gym::Gym;

#[test]
fn a_defence_has_one_column_that_holds_and_hints_come_in_steps() {
    for seed in 0..4 {
        let mut gym = Gym::new(seed);
        let mut practice = gym.run(Task::Defence);
        let [.., (second, _), (best, solution)] = gym.scores(&practice)[..] else { panic!() };
        assert!(second < 0 && best >= 0 && practice.exercise().rating.is_some());
        assert_eq!(gym.play(&practice, solution).result(), Some(true));
        for expected in ["the danger is", "look at", &format!("play {}", solution.letter())] {
            practice = gym.run(Task::Hint(Box::new(practice)));
            assert!(practice.remark(Voice::default()).unwrap().contains(expected));
        }
        assert_eq!(gym.play(&practice, solution).result(), Some(false));
    }
}

#[test]
fn the_drill_varies_and_ends_in_a_win_or_at_the_first_slip() {
    let mut openings = std::collections::HashSet::new();
    for seed in 0..3 {
        let mut gym = Gym::new(seed);
        let mut drill = gym.run(Task::Drill);
        let slipped = gym.play(&drill, column(3));
        assert!(!slipped.awaits_move() && slipped.why().unwrap().side == Some(Side::X));
        while drill.awaits_move() {
            drill = gym.play_best(&drill);
        }
        assert_eq!(drill.game().board().winner(), Some(Side::X));
        openings.insert(drill.game().notation()[..6].to_owned());
    }
    assert!(openings.len() > 1);
}

#[test]
fn a_drill_that_is_lost_is_told_as_finished_and_earns_nothing() {
    let mut gym = Gym::new(1);
    let drill = |game| Box::new(Exercise::drill(game));
    let at_once = gym.run(Task::DrillAfterReply(drill(game("121212"))));
    assert_eq!((at_once.task(Voice::default()).as_str(), at_once.result()), ("X wins", None));

    let late_games = (0..40).map(|seed| play_down_to(Size::STANDARD, 2 + seed as usize % 20, seed));
    let mut endings = std::collections::HashSet::new();
    for start in late_games.chain([game("44335")]) {
        let opponent = start.board().to_move().opponent();
        let mut practice = gym.run(Task::Begin(drill(start)));
        while practice.awaits_move() {
            let (score, best) = gym.scores(&practice).pop().unwrap();
            practice = gym.play(&practice, best);
            let remark = practice.remark(Voice::default()).unwrap_or_default();
            assert!(score >= 0 || !remark.contains("Right"), "{remark}");
        }
        let winner = practice.game().board().winner();
        let ending = match winner {
            Some(side) if side == opponent => (format!("{side} wins"), None),
            Some(_) => ("Solved!".to_owned(), Some(true)),
            None => ("A draw. Solved!".to_owned(), Some(true)),
        };
        assert_eq!((practice.task(Voice::default()), practice.result()), ending);
        endings.insert(winner.map(|side| side == opponent));
    }
    assert_eq!(endings.len(), 3);
}
