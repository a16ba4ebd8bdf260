//! The cases in `tests/cases`, through the real program.

use serde_json::Value;

use crate::helpers::{files_in, hexmarch, in_repo};

fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        _ => actual == expected,
    }
}

fn with_sorted_paths(mut answer: Value) -> Value {
    if let Some(Value::Array(paths)) = answer.get_mut("paths") {
        paths.sort_by_key(Value::to_string);
    }
    answer
}

#[test]
fn pictures() {
    for path in files_in("tests/cases/space/pictures").iter().filter(|path| path.extension().unwrap() == "txt") {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let (name, turn) = stem.split_once(".rotate-").unwrap_or((stem, "0"));
        let ran = hexmarch(&["show", path.with_file_name(format!("{name}.ron")).to_str().unwrap(), "--rotate", turn]);
        assert_eq!(ran.out, std::fs::read_to_string(path).unwrap(), "{stem}");
    }
}

#[test]
fn questions() {
    let paths = [files_in("tests/cases/space/flat"), files_in("tests/cases/space/relief")].concat();
    for path in paths.iter().filter(|path| path.extension().unwrap() == "jsonl") {
        let map = path.with_extension("ron");
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            let ask = case["ask"].as_str().unwrap();
            let ran = hexmarch(&["query", map.to_str().unwrap()].into_iter().chain(ask.split(' ')).collect::<Vec<_>>());
            let answer = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ask}: {}", ran.err));
            assert!(
                holds(&with_sorted_paths(answer), &with_sorted_paths(case["answer"].clone())),
                "{} {ask}: {}",
                map.display(),
                ran.out
            );
        }
    }
}

#[test]
fn files_as_people_save_them_give_the_clean_map() {
    let clean = hexmarch(&["query", in_repo("tests/cases/files/clean.ron").to_str().unwrap(), "map"]);
    assert_eq!(clean.status, 0);
    for path in files_in("tests/cases/files/same") {
        assert_eq!(hexmarch(&["query", path.to_str().unwrap(), "map"]).out, clean.out, "{}", path.display());
    }
}

#[test]
fn faulty_files_get_their_line_and_cause() {
    for row in std::fs::read_to_string(in_repo("tests/cases/files/refused.tsv")).unwrap().lines().skip(1) {
        let [name, lines, cause, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let ran = hexmarch(&["query", in_repo("tests/cases/files/refused").join(name).to_str().unwrap(), "map"]);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{name}");
        let said: String =
            ran.err.lines().filter(|line| line.starts_with("error") || line.contains("= help")).collect();
        assert!(said.to_lowercase().contains(&cause.to_lowercase()), "{}", ran.err);
        assert!(
            lines.is_empty() || lines.split(" or ").any(|line| ran.err.contains(&format!("{name}:{line}:"))),
            "{}",
            ran.err
        );
    }
}
