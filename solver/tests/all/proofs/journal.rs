//! A released journal: whole, cut off at every place, and damaged at every place.

use connect4_solver::cluster::{ClusterError, Coordinator};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tempfile::NamedTempFile;

use super::cluster::{BUDGET, Crew, proved};
use super::*;

/// All the reports of a proof of the empty 4 by 5.
const SAMPLE: &[u8] = include_bytes!("../../samples/v1.journal");
/// The length of the magic and the version.
const HEADER: usize = 10;

fn stored(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().expect("a file");
    std::fs::write(&file, bytes).expect("a journal");
    file
}

fn open(file: &NamedTempFile) -> Result<Coordinator, ClusterError> {
    Coordinator::new(&empty(4, 5, 4), BUDGET, Some(file.path()))
}

/// Where each of the sample's records ends. The first is no report.
fn ends() -> Vec<usize> {
    let end_of = |&start: &usize| {
        Some(start + 8 + u32::from_le_bytes(*SAMPLE[start..].first_chunk()?) as usize)
    };
    std::iter::successors(end_of(&HEADER), end_of).collect()
}

/// It must be refused and left alone, with advice that keeps every record before the damage.
fn assert_refused(damaged: &[u8]) {
    let Some(at) = damaged.iter().zip(SAMPLE).position(|(found, own)| found != own) else { return };
    let file = stored(damaged);
    match open(&file) {
        Err(ClusterError::WrongKind | ClusterError::Version(_)) if at < HEADER => {}
        Err(ClusterError::Damaged { good_bytes }) => {
            let last_good = ends().into_iter().rfind(|&end| end <= at);
            assert_eq!(good_bytes as usize, last_good.unwrap_or(0), "byte {at}");
        }
        other => panic!("byte {at}: {other:?}"),
    }
    assert!(std::fs::read(&file).expect("a journal") == damaged, "byte {at}");
}

#[test]
fn a_version_1_journal_opens_whole() {
    let coordinator = open(&stored(SAMPLE)).unwrap();
    assert!(coordinator.is_finished());
    assert_eq!(proved(&coordinator), Outcome::Draw);
}

#[test]
fn a_version_2_journal_opens_whole() {
    let coordinator = open(&stored(include_bytes!("../../samples/v2.journal"))).unwrap();
    assert!(coordinator.is_finished());
    assert_eq!(proved(&coordinator), Outcome::Draw);
}

#[test]
fn a_version_1_journal_carries_on_from_any_record() {
    for end in ends() {
        let file = stored(&SAMPLE[..end]);
        let mut coordinator = open(&file).unwrap();
        Crew::new(1).work(&mut coordinator, usize::MAX);
        drop(coordinator);
        assert_eq!(proved(&open(&file).unwrap()), Outcome::Draw, "from byte {end}");
    }
}

#[test]
fn a_cut_loses_only_the_record_that_it_falls_in() {
    let ends = ends();
    for cut in ends[0]..=SAMPLE.len() {
        let file = stored(&SAMPLE[..cut]);
        let reports = ends.iter().rposition(|&end| end <= cut).unwrap();
        assert_eq!(open(&file).unwrap().standing().jobs_done, reports, "cut at {cut}");
        assert!(std::fs::read(&file).unwrap() == SAMPLE[..ends[reports]], "cut at {cut}");
    }
}

#[test]
fn a_flipped_bit_anywhere_is_refused() {
    let of_each_byte = (0..SAMPLE.len()).map(|at| 8 * at + at % 8);
    let starts = [HEADER].into_iter().chain(ends()).filter(|&start| start < SAMPLE.len());
    let of_lengths = starts.flat_map(|start| 8 * start..8 * (start + 4));
    for bit in of_each_byte.chain(of_lengths) {
        let mut damaged = SAMPLE.to_vec();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_refused(&damaged);
    }
}

#[test]
fn zeros_anywhere_are_refused() {
    for at in 0..SAMPLE.len() {
        let mut damaged = SAMPLE.to_vec();
        damaged[at..].iter_mut().take(512).for_each(|byte| *byte = 0);
        assert_refused(&damaged);
    }
}

#[test]
fn noise_before_a_whole_record_is_refused_even_if_the_end_is_cut_off() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let ends = ends();
    let last_whole_start = ends[ends.len() - 3];
    // Noise over a frame is what can look like a cut, so those places get many tries.
    let frames = ends.iter().copied().filter(|&start| start < last_whole_start);
    for at in (0..last_whole_start).chain(frames.flat_map(|start| [start; 100])) {
        let mut damaged = SAMPLE[..SAMPLE.len() - 1].to_vec();
        damaged[at..last_whole_start].iter_mut().take(16).for_each(|byte| *byte = random.random());
        assert_refused(&damaged);
    }
}
