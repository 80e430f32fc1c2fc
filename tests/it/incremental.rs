//! What each kind of edit costs, and what `pirc why` then says.

use std::collections::BTreeSet;
use std::time::SystemTime;

use serde_json::json;

use crate::harness::{PDF, POSITIONS, Project, THRESHOLDS, games};

/// The first paragraph of `pirc why`, as its first line and the lines that have nothing under them.
#[track_caller]
fn story(project: &Project, artefact: &str) -> Vec<String> {
    let why = project.why(artefact);
    let mut lines = why.lines().take_while(|line| !line.is_empty()).map(str::trim);
    let first = lines.next();
    let roots = lines.filter(|line| !line.ends_with("because") && !line.ends_with("although"));
    first.into_iter().chain(roots).map(str::to_owned).collect()
}

/// When each file outside the store was last written.
fn stamps(project: &Project) -> Vec<(String, SystemTime)> {
    let stamp = |file: String| {
        let modified = project.path(&file).metadata().unwrap().modified().unwrap();
        (file, modified)
    };
    project.files().into_keys().filter(|file| !file.starts_with("store/")).map(stamp).collect()
}

#[test]
fn no_edit_a_touch_or_a_comment_costs_nothing() {
    let project = Project::built();
    let touch = || {
        for file in [THRESHOLDS, POSITIONS, games::BASE_FILE, "pirc.toml", "player.toml"] {
            project.write(file, project.read(file));
        }
    };
    let comment = || {
        project.replace(THRESHOLDS, "flag = 8", "# Is this too strict?\nflag = 8.0");
        project.replace("rules/repertoires/pirc-kid.toml", "title", "# Mine.\ntitle");
        project.replace(POSITIONS, "{", "{ // To do.");
    };
    for edit in [&(|| ()) as &dyn Fn(), &touch, &comment] {
        edit();
        let before = stamps(&project);
        project.build("").assert_idle();
        assert_eq!(stamps(&project), before);
        assert_eq!(
            story(&project, PDF),
            [format!("{PDF} was not rebuilt: nothing that it depends on had changed.")]
        );
    }
}

#[test]
fn annotating_a_game_stops_at_its_file() {
    let project = Project::built();
    project.replace(games::BASE_FILE, "1... g6", "1... g6 {My usual.}");
    let build = project.build("");
    assert_eq!((build.run.engines, build.ran(), build.written()), (0, vec!["parse"], vec![]));
    assert_eq!(
        story(&project, PDF),
        [
            &format!("{PDF} was not rebuilt: a change stopped short of it."),
            "games/base.pgn changed, but its games did not"
        ]
    );
}

#[test]
fn a_reworded_sentence_is_checked_and_printed_without_the_engine() {
    let project = Project::built();
    let id = &project.printed()[0];
    project.write_entry(json!({"id": id, "lesson": "Look first."}));
    project.build("");

    project.replace(POSITIONS, "Look first.", "Look twice.");
    let build = project.build("");
    assert_eq!(build.run.engines, 0);
    assert_eq!(build.ran(), ["brochure", "facts", "reports", "study", "verification"]);
    assert!(build.written().contains(&PDF));
    assert_eq!(
        story(&project, PDF),
        [
            format!("{PDF} was rebuilt because"),
            format!("{POSITIONS}: {id}.lesson \"Look first.\" -> \"Look twice.\"")
        ]
    );
}

#[test]
fn a_threshold_reruns_its_readers_and_undoing_it_runs_nothing() {
    let project = Project::built();
    let original = project.outputs();

    project.replace(THRESHOLDS, "flag = 8", "flag = 10");
    let build = project.build("");
    build.assert_steps(
        &["errors", "facts"],
        &["parse", "games", "repertoire", "positions", "moves"],
    );
    assert_eq!(build.run.repeated, 0);
    assert!(project.outputs()[PDF] != original[PDF]);
    assert_eq!(
        story(&project, PDF),
        [format!("{PDF} was rebuilt because"), format!("{THRESHOLDS}: severity.flag 8 -> 10")]
    );

    project.replace(THRESHOLDS, "flag = 10", "flag = 8");
    project.build("").assert_idle();
    assert!(project.outputs() == original);
    assert_eq!(
        story(&project, PDF),
        [
            format!("{PDF} came back from the store, as an earlier build made it, because"),
            format!("{THRESHOLDS}: severity.flag 10 -> 8")
        ]
    );
}

#[test]
fn a_deeper_budget_searches_at_that_budget_alone() {
    let project = Project::built();
    project.replace("rules/budgets.toml", "nodes = 30_000", "nodes = 31_000");
    let build = project.build("facts");
    build.assert_steps(&["publish"], &["moves"]);
    let limits: BTreeSet<bool> =
        build.run.searches.iter().map(|search| search.contains("nodes 31000")).collect();
    assert_eq!((limits, build.run.repeated), (BTreeSet::from([true]), 0));
    let story = story(&project, "facts");
    assert_eq!(story[1..], ["rules/budgets.toml: standard.publish.nodes 30000 -> 31000"]);
}

#[test]
fn new_games_are_screened_and_the_old_ones_are_not() {
    let project = Project::built();
    let old = project.build("").summary["games"]["selected"].as_u64().unwrap();

    project.write("games/month.pgn", games::pgn(60..70));
    let build = project.build("");
    let new = build.summary["games"]["selected"].as_u64().unwrap() - old;
    assert!(new > 0 && !build.run.searches.is_empty());
    assert_eq!((build.count("parse"), build.count("moves")), (1, new));
    assert_eq!(build.summary["steps"]["reused"]["moves"], old);
    assert_eq!(build.summary["engine"]["searches"], build.run.searches.len());
    assert_eq!(build.run.repeated, 0);
    let story = story(&project, PDF);
    assert_eq!(story[0], format!("{PDF} was rebuilt because"));
    assert!(story.contains(&"games/month.pgn was added (10 games)".to_owned()), "{story:#?}");
}

#[test]
fn a_deleted_or_altered_output_comes_back_from_the_store() {
    let project = Project::built();
    let original = project.outputs();
    let (delete, alter) = (|| project.remove(PDF), || project.write(PDF, "scribbles"));
    for (edit, how) in [(&delete as &dyn Fn(), "deleted"), (&alter, "altered")] {
        edit();
        let build = project.build("");
        build.assert_idle();
        assert_eq!(build.written(), [PDF]);
        assert!(project.outputs() == original);
        assert_eq!(
            story(&project, PDF),
            [format!("{PDF} came back from the store because"), format!("the file had been {how}")]
        );
    }
}

#[test]
fn lost_traces_cost_no_search() {
    let project = Project::built();
    let original = project.outputs();
    project.remove("store/project.redb");
    let build = project.build("");
    build.assert_steps(&["parse", "moves", "brochure"], &[]);
    assert_eq!((build.run.engines, build.written()), (0, vec![]));
    assert!(project.outputs() == original);
}

#[test]
fn two_repertoires_brochures_coexist_with_each_other_and_with_other_files() {
    let project = Project::built();
    let own = |name: &str| {
        Vec::from_iter(project.outputs().into_iter().filter(|(file, _)| file.contains(name)))
    };
    let before = own("pirc-kid");
    assert_eq!(before.len(), 7);
    project.write("rules/repertoires/mine.toml", "based_on = \"pirc-kid\"\ntitle = \"Mine\"");
    project.write("results/notes.txt", "Mine.");
    project.set("pirc.toml", "repertoire", "mine");
    assert_eq!(project.build("").run.engines, 0);
    assert!(own("pirc-kid") == before);
    assert_eq!((own("mine").len(), own("notes").len()), (7, 1));

    project.set("pirc.toml", "repertoire", "pirc-kid");
    assert_eq!(project.build("").ran(), [""; 0]);
    assert_eq!(own("mine").len(), 7);
}
