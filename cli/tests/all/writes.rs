//! No command destroys a file that it did not make.

use crate::common::*;

const NOTES: &str = "moves,comment\n4453,my own notes\n";

#[test]
fn every_command_leaves_a_file_of_another_kind_as_it_is() {
    const SMALL: &str = "--rows 4 --cols 4";

    for (name, command, cause) in [
        ("mine", format!("prove {SMALL} -o mine"), "is not a proof"),
        ("mine", format!("solve {SMALL} 1 --checkpoint mine"), "not a checkpoint"),
        ("mine.lock", format!("solve {SMALL} 1 --checkpoint mine"), "is in the way"),
        ("mine", format!("book build {SMALL} --depth 2 -o mine"), "is not a book"),
        ("mine", format!("book build {SMALL} --depth 2 -o mine --shard 1/2"), "not a"),
        ("mine.csv", "dataset --count 1 --output mine.csv".to_owned(), "is not a data set"),
        ("mine.jsonl", "dataset --count 1 --output mine.jsonl".to_owned(), "is not a data set"),
        ("mine.npz", "dataset --count 1 --output mine.npz".to_owned(), "is not a data set"),
        ("mine", "stats --export mine".to_owned(), "is not exported progress"),
    ] {
        let folder = Folder::new().with(name, NOTES);
        folder.run(&command).fails(1, cause);
        assert_eq!(folder.read(name), NOTES.as_bytes(), "{command}");
        assert_eq!(folder.path().read_dir().expect("a folder").count(), 1, "{command}");
    }
}

#[test]
fn a_file_of_its_own_kind_is_replaced() {
    for (name, command) in [
        ("own", "prove --rows 4 --output own --cols"),
        ("own", "book build --rows 4 --depth 2 --output own --cols"),
        ("own.csv", "dataset --output own.csv --count"),
        ("own.jsonl", "dataset --output own.jsonl --count"),
        ("own.npz", "dataset --output own.npz --count"),
    ] {
        let folder = Folder::new();
        let [first, second] = [3, 4].map(|number| {
            let ran = folder.run(&format!("{command} {number}"));
            assert_eq!(ran.code, Some(0), "{ran:#?}");
            folder.read(name)
        });
        assert_ne!(first, second, "{command}");
    }
}
