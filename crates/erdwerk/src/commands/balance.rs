//! `erdwerk balance`

use crate::output::{Failure, Outcome, Status, report, say, say_json};
use crate::shared::{Force, Shared};
use crate::table::table;
use erdwerk_balance::{
    Arena, Column, MOST_SEEDS, Matrix, Row, Score, USUAL_SEEDS, edit_for, read_csv, sort_rows,
    write_csv,
};
use erdwerk_object::{DefinitionKind, Definitions, Kind};
use erdwerk_project::Project;
use erdwerk_project::objects::Catalogue;
use erdwerk_source::wording::{choose, count};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  erdwerk balance my-game
  erdwerk balance my-game --objects Tank,Jeep --seeds 100
  erdwerk balance my-game --table --columns hit_points,move_speed --sort hit_points
  erdwerk balance my-game --table --out army.csv
  erdwerk balance my-game --import army.csv --apply";

/// Let every armed object fight every other, or compare and change their numbers in a table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The project's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The objects that fight [default: all that are armed]
    #[arg(long, value_name = "IDS", value_delimiter = ',', conflicts_with_all = ["table", "import"])]
    objects: Vec<String>,
    /// How often each pair fights
    #[arg(long, default_value_t = USUAL_SEEDS.into(), value_parser = 1..=i64::from(MOST_SEEDS), conflicts_with_all = ["table", "import"])]
    seeds: i64,
    /// Print the table of objects and guns in place of the duels
    #[arg(long)]
    table: bool,
    /// The table's columns, by their keys [default: the usual ones; in a CSV file, all]
    #[arg(long, value_name = "KEYS", value_delimiter = ',', requires = "table")]
    columns: Vec<String>,
    /// Sort the table by this column, the largest first
    #[arg(long, value_name = "KEY", requires = "table")]
    sort: Option<String>,
    /// Write the table to this CSV file
    #[arg(long, value_name = "FILE", requires = "table")]
    out: Option<PathBuf>,
    /// List what this CSV file would change
    #[arg(long, value_name = "FILE", conflicts_with = "table")]
    import: Option<PathBuf>,
    /// Make the changes that --import lists
    #[arg(long, requires = "import")]
    apply: bool,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require([&args.path].into_iter().chain(&args.import))?;
    let catalogue = shared.catalogue(&args.path);
    if let Some(file) = &args.import {
        return import(&args, file, catalogue.definitions(), shared);
    }
    // Results are printed all the same, though they rest on defaults where a value is wrong.
    let mut errors = catalogue.definitions().check(catalogue.assets());
    errors.retain(|problem| problem.is_error());
    report(&errors);
    if args.table {
        print_table(&args, catalogue.definitions(), shared)
    } else {
        duels(&args, catalogue, shared)
    }?;
    Ok(Status::faulty_if(!errors.is_empty()))
}

fn duels(args: &Args, catalogue: Catalogue, shared: &Shared) -> Result<(), Failure> {
    let definitions = catalogue.definitions();
    let objects =
        if args.objects.is_empty() { Arena::armed(definitions) } else { args.objects.clone() };
    if objects.is_empty() {
        return Err(Failure::usage(format!(
            "no object in {} has a gun that shoots",
            args.path.display()
        )));
    }
    objects.iter().try_for_each(|id| catalogue.assembly(id).map(drop))?;
    let lacks = Arena::caveats(definitions, &objects);

    let (arena, matrix) =
        (Arena::new(&shared.vfs, catalogue)?, Matrix::new(objects, args.seeds as u32));
    std::thread::scope(|scope| {
        let filling = scope.spawn(|| {
            matrix.fill(&arena, std::thread::available_parallelism().map_or(1, usize::from))
        });
        let bar = indicatif::ProgressBar::new(matrix.progress().1 as u64);
        while !filling.is_finished() && !bar.is_hidden() {
            bar.set_position(matrix.progress().0 as u64);
            std::thread::sleep(Duration::from_millis(50));
        }
        bar.finish_and_clear();
        filling.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
    })?;

    let ids = matrix.objects();
    let scores = |row: usize| {
        (0..ids.len())
            .filter_map(|column| Some((&ids[column], matrix.score(row, column)?)))
            .collect::<Vec<_>>()
    };
    if shared.json {
        let of_row = |row: usize| {
            scores(row)
                .into_iter()
                .map(move |(opponent, score)| score_to_json(&ids[row], opponent, &score))
        };
        let duels: Vec<_> = (0..ids.len()).flat_map(of_row).collect();
        return say_json(
            &json!({ "objects": ids, "seeds": args.seeds, "duels": duels, "notes": lacks }),
        );
    }
    let line = |row: usize| {
        [ids[row].clone()]
            .into_iter()
            .chain(scores(row).iter().map(|(_, score)| score.to_string()))
            .collect()
    };
    say(format!(
        "How often each row beats each column in {}, and how long that takes:",
        count(args.seeds, "duel")
    ))?;
    say(table(
        [""].into_iter().chain(ids.iter().map(String::as_str)),
        (0..ids.len()).map(line),
        |column| column > 0,
    )
    .trim_end())?;
    lacks.iter().try_for_each(say)
}

fn score_to_json(object: &str, opponent: &str, score: &Score) -> Value {
    json!({
        "object": object,
        "opponent": opponent,
        "wins": score.count(Some(0)),
        "losses": score.count(Some(1)),
        "draws": score.count(None),
        "win_share": score.win_share(),
        "time_to_kill": score.time_to_kill(),
    })
}

fn print_table(args: &Args, definitions: &Definitions, shared: &Shared) -> Result<(), Failure> {
    let all = Column::all(definitions);
    let find = |name: &String| {
        Column::find(&all, name).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|column| column.path.to_string()).collect();
            Failure::usage(format!("there is no column `{name}`; {}", choose(name, &names)))
        })
    };
    let mut columns = args.columns.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    if columns.is_empty() {
        columns
            .extend(all.iter().filter(|column| args.out.is_some() || column.is_usual()).cloned());
    }
    let mut rows = Row::all(definitions);
    if let Some(column) = args.sort.as_ref().map(find).transpose()? {
        sort_rows(&mut rows, Some(&column), true);
    }
    if let Some(out) = &args.out {
        args.force.overwrite().write(out, &write_csv(&rows, &columns))?;
        return match shared.json {
            true => say_json(&json!({ "out": out.to_string_lossy(), "rows": rows.len() })),
            false => say(format!("Wrote {} to {}", count(rows.len(), "row"), out.display())),
        };
    }
    let mut result = Map::new();
    for kind in [DefinitionKind::Object, DefinitionKind::Gun] {
        let columns: Vec<_> = columns.iter().filter(|column| column.is_for(kind)).collect();
        let keys: Vec<_> = columns.iter().map(|column| column.path.to_string()).collect();
        let rows = rows.iter().filter(|row| row.kind == kind && !columns.is_empty());
        if shared.json {
            let cells = |row: &Row| {
                keys.iter()
                    .cloned()
                    .zip(columns.iter().map(|it| row.cell(it).value))
                    .collect::<Map<_, _>>()
            };
            result.insert(
                format!("{kind}s"),
                rows.map(|row| (row.id().to_owned(), Value::from(cells(row))))
                    .collect::<Map<_, _>>()
                    .into(),
            );
            continue;
        }
        let lines = rows.map(|row| {
            [row.id().to_owned()]
                .into_iter()
                .chain(columns.iter().map(|it| row.cell(it).text()))
                .collect()
        });
        let is_number = |at: usize| {
            at > 0 && matches!(columns[at - 1].kind, Kind::Integer { .. } | Kind::Real(_))
        };
        let title = kind.to_string();
        let text = table([&title].into_iter().chain(&keys).map(String::as_str), lines, is_number);
        Some(text).filter(|text| !text.is_empty()).map_or(Ok(()), say)?;
    }
    if shared.json { say_json(&result) } else { Ok(()) }
}

fn import(args: &Args, file: &Path, definitions: &Definitions, shared: &Shared) -> Outcome {
    let import = read_csv(&shared.vfs, file, definitions)?;
    report(&import.warnings);
    if args.apply {
        let mut project = Project::open(definitions.root())?;
        project.apply(edit_for(definitions, &import.changes, "Import")?)?;
        project.save()?;
    }
    if shared.json {
        let changes = import.changes.iter().map(|it| {
            json!({ "kind": it.kind.to_string(), "id": it.id, "key": it.path.to_string(), "old": it.old, "new": it.new })
        });
        say_json(&json!({ "changes": changes.collect::<Vec<_>>(), "applied": args.apply }))?;
    } else {
        import.changes.iter().try_for_each(say)?;
        say(match (count(import.changes.len(), "change"), args.apply) {
            _ if import.changes.is_empty() => "The project has these values already.".to_owned(),
            (changes, true) => format!("Made {changes}."),
            (changes, false) => {
                format!("Nothing has changed yet. With --apply, this makes {changes}.")
            }
        })?;
    }
    Ok(Status::Fine)
}
