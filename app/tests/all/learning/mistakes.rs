//! A review's way through the mistakes, and the words that a player meets.

use connect4_app::Screen;
use connect4_coach::review::Review;

use super::*;

/// X errs with c3 at move 6, which is the eleventh disc.
const GAME: &str = "443555445333324252224271113157777761166";

fn reviewing(moves: &str) -> Player {
    let mut player = Player::new();
    player.run(Command::Start(game(moves)));
    player.run(Command::Show(Mode::Review));
    player
}

fn main_action(player: &Player) -> (String, Command) {
    let main = player.view().bars.main.expect("a main action");
    (main.label, main.command)
}

#[test]
fn a_review_opens_on_the_first_mistake_and_hides_its_answer_until_asked() {
    let mut player = reviewing("1414141");
    player.sees("X's move 1: a1, a blunder");
    assert!(
        player.view().scene.suggested.is_empty() && !words(&player.view().coach).contains("d1")
    );
    assert_eq!(main_action(&player).0, "Find the better move");
    player.run(Command::Reveal);
    player.sees("Better was d1");
    assert_eq!(main_action(&player).0, "Next mistake");
}

#[test]
fn the_main_action_leads_through_every_mistake_and_a_reload_keeps_the_try() {
    let mut player = reviewing(GAME);
    let mut tried = Vec::new();
    loop {
        let (label, command) = main_action(&player);
        if label == "Done" {
            break;
        }
        player.run(command);
        if player.app.screen() == Screen::Retry {
            tried.push(player.app.game().board().ply() + 1);
            let visit = player.app.visit();
            player.app = App::new(player.stores.clone(), tried.len() as u64);
            player.app.open(Some(&visit), None);
            player.run(Command::Refresh);
            player.sees("Find the better move");
            player.solve();
        }
    }
    let review = Review::of(&game(GAME), &mut player.solver, &Limits::none()).unwrap();
    let slips = review.moves().iter().filter(|played| played.is_slip());
    assert_eq!(tried, Vec::from_iter(slips.map(|played| played.ply())));
    assert!(tried.contains(&11));
}

#[test]
fn the_last_hint_is_the_move_that_the_review_calls_better() {
    let mut player = reviewing(GAME);
    let review = Review::of(&game(GAME), &mut player.solver, &Limits::none()).unwrap();
    let mut checked = 0;
    for played in review.moves().iter().filter(|played| played.is_slip()) {
        let Some(better) = played.why.as_ref().and_then(|why| why.better_move()) else { continue };
        player.run(Command::Browse(played.ply()));
        player.run(Command::Retry);
        (0..3).for_each(|_| player.run(Command::Ask(Request::Hint)));
        player.sees(&format!("Hint: play {better}."));
        player.run(Command::Back);
        checked += 1;
    }
    assert!(checked > 3);
}

#[test]
fn a_move_on_a_hidden_mistake_is_the_answer_to_it() {
    let mut player = reviewing("1414141");
    player.run(Command::Pick(column(4), None));
    player.sees("Solved!");
    assert_eq!(player.app.session().line_moves().len(), 1);
}

#[test]
fn a_win_that_takes_longer_costs_no_accuracy() {
    let review = Review::of(&game("415"), &mut Solver::default(), &Limits::none()).unwrap();
    assert!(review.accuracy(Side::X) < Some(100.0));
    assert_eq!(
        review.scorecard(Side::X).unwrap().to_string(),
        "100% accuracy, 0 mistakes, 0 blunders"
    );
}

#[test]
fn a_player_meets_one_notation_and_no_jargon() {
    let mut player = reviewing(GAME);
    let mut screens = Vec::new();
    let mut look = |player: &Player| {
        let view = player.view();
        screens.push([view.headline, words(&view.coach), words(&view.panel)].join("\n"));
    };
    for ply in 0..=GAME.len() {
        player.run(Command::Browse(ply));
        look(&player);
        if player.app.can(&Command::Reveal) {
            player.run(Command::Reveal);
            look(&player);
        }
    }
    for command in [
        Command::Show(Mode::Play),
        Command::Show(Mode::Progress),
        Command::Turn(Page::Today),
        Command::Turn(Page::Ideas),
        Command::Explore(game("44444")),
        Command::Ask(Request::Hint),
        Command::Practise(Series::NewCards(Side::O)),
        Command::Show(Mode::Puzzles),
        Command::Ask(Request::Hint),
    ] {
        player.run(command);
        look(&player);
    }
    for screen in screens.iter().map(|screen| screen.to_lowercase()) {
        let all = Vec::from_iter(screen.split(|letter: char| !letter.is_alphanumeric()));
        for jargon in
            ["ply", "plies", "outcome", "theme", "seat", "elo", "zugzwang", "repertoire", "slip"]
        {
            assert!(!all.contains(&jargon), "{screen}");
        }
        let numbers_a_column = |pair: &[&str]| pair[0] == "column" && pair[1].parse::<u8>().is_ok();
        assert!(!all.windows(2).any(numbers_a_column), "{screen}");
    }
}
