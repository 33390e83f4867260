//! Promise: the table comes back from a spreadsheet with just the changes that were made there.

use erdwerk_balance::{CellSource, Column, Row, edit_for, read_csv, sort_rows, write_csv};
use erdwerk_object::DefinitionKind;
use erdwerk_project::Project;

use crate::{catalogue, starter_with};

/// The changes that a CSV file would make, or else its errors.
fn listed(project: &Project, csv: impl AsRef<[u8]>) -> Vec<String> {
    let vfs = project.vfs().frozen();
    vfs.insert("army.csv", csv.as_ref().to_vec());
    match read_csv(&vfs, "army.csv".as_ref(), catalogue(project).definitions()) {
        Ok(import) => import.changes.iter().map(ToString::to_string).collect(),
        Err(errors) => errors.iter().map(ToString::to_string).collect(),
    }
}

#[test]
fn cells_say_where_their_value_comes_from_and_rows_sort_by_them() {
    let project = starter_with(&[("Heavy.object.toml", "extends = 'Tank'\nhit_points = 9000")]);
    let catalogue = catalogue(&project);
    let (columns, mut rows) =
        (Column::all(catalogue.definitions()), Row::all(catalogue.definitions()));
    let column = |name| Column::find(&columns, name).unwrap();
    sort_rows(&mut rows, Some(&column("Hit points")), true);
    let cell =
        |name| Some(rows[0].cell(&column(name))).map(|cell| (cell.text(), cell.source)).unwrap();
    assert_eq!(cell("hit_points"), ("9000".into(), CellSource::Own));
    assert_eq!(cell("armor_mapping.kinetic"), ("0.25".into(), CellSource::Inherited));
    assert_eq!(cell("armor_mapping.acid"), ("1".into(), CellSource::Default));
    assert_eq!(cell("damage"), (String::new(), CellSource::Absent));
    assert_eq!(rows.last().unwrap().kind, DefinitionKind::Gun);
}

#[test]
fn an_untouched_table_changes_nothing_and_names_stay_text() {
    let names = ["=1+1", "-A", "@B", "007", "TRUE", "MARCH1", "'x", "a,b", "Käfer"];
    let files =
        names.map(|id| (format!("{id}.gun.toml"), "damage_type = '+SUM(A1)'\nrange = 1.234"));
    let project = starter_with(&files.each_ref().map(|(name, text)| (name.as_str(), *text)));
    let catalogue = catalogue(&project);
    let csv = write_csv(&Row::all(catalogue.definitions()), &Column::all(catalogue.definitions()));
    let text = String::from_utf8(csv).unwrap();
    for cell in [
        "gun,'=1+1,",
        "gun,'-A,",
        "gun,'@B,",
        "gun,'007,",
        "gun,'TRUE,",
        "gun,'MARCH1,",
        "gun,''x,",
        "gun,\"a,b\",",
        "gun,Käfer,",
        ",'+SUM(A1),",
    ] {
        assert!(text.contains(cell), "{cell}");
    }
    assert_eq!(listed(&project, &text), [""; 0]);
    assert_eq!(listed(&project, text.replace("1.234", "2.5")).len(), names.len());
}

#[test]
fn what_spreadsheets_save_reads_alike() {
    let project = Project::starter();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for csv in [
        b"kind,id,hit_points,move_speed,repairable\nobject,Tank,1200,5.5,false\n".to_vec(),
        "\u{feff}sep=;\r\nkind;id;hit_points;move_speed;repairable\r\nobject;Tank;1.200;5,50;FALSCH\r\n;;;;\r\n".into(),
        b"My army, by hand\n\n\"ID\", Hit points ,Move Speed,Repairable,Notes\rTank,\"1,200.00\",5.5,No,gr\xfcn\r,1200".to_vec(),
        utf16("\u{feff}id\thit_points\tmove_speed\trepairable\trole\r\nTank\t1.2E+03\t5,5\t0\r\n"),
    ] {
        let expected = ["Tank hit_points: 400 → 1200", "Tank move_speed: 5 → 5.5", "Tank repairable: true → false"];
        assert_eq!(listed(&project, &csv), expected, "{}", String::from_utf8_lossy(&csv));
    }
}

#[test]
fn each_fault_names_its_line_and_remedy() {
    let project = Project::starter();
    let csv = "id,type,hit_points,range\r\nTnak,,1\r\nTank,vehicle,\"1,200\"\r\n\r\nJeep,robot\r\nScout,robot,many\r\nBlast,effect,5\r\nRifle,,,1,5\r\nRifle,,,2\r\n";
    assert_eq!(
        listed(&project, csv),
        [
            "army.csv:2: there is no object or gun `Tnak`; did you mean `Tank`?",
            "army.csv:3: `1,200` may mean 1200 or 1.2, and no other number shows which; write 1200 or 1,2000",
            "army.csv:5: `type` of `Jeep` cannot be changed in a table; change it in the editor, or with `erdwerk set`",
            "army.csv:6: Scout: `hit_points` must be a whole number, 1 or more, not \"many\"; correct the cell",
            "army.csv:7: Blast: there is no `hit_points` where `type` is effect; remove it; it exists only where `type` is building or vehicle or robot or wreckage",
            "army.csv:8: this line has 5 cells, and the header 4; put quotes around a value with a comma in it",
            "army.csv:9: line 8 has other values for `Rifle`; remove one of the two lines",
        ]
    );
    assert!(listed(&project, "kind,id\ngun,")[0].contains("this gun has no `id`"));
    assert!(listed(&project, "")[0].contains("there is no header"));
    assert!(listed(&project, b"id,role\nTank,gr\xfcn")[0].contains("save the file as UTF-8"));
}

#[test]
fn an_import_is_one_edit_after_which_variants_still_follow() {
    let mut project =
        starter_with(&[("Heavy.object.toml", "extends = 'Tank' # big\nmove_speed = 2\n")]);
    let (before, vfs) = (catalogue(&project), project.vfs().frozen());
    vfs.insert("army.csv", b"id,hit_points,move_speed,speed\nTank,500,5\nHeavy,400,\n".to_vec());
    let import = read_csv(&vfs, "army.csv".as_ref(), before.definitions()).unwrap();
    assert_eq!(import.warnings[0].message, "the column `speed` is no field, and is passed over");
    project.apply(edit_for(before.definitions(), &import.changes, "Import").unwrap()).unwrap();

    let after = catalogue(&project);
    let text = |catalogue: &erdwerk_project::objects::Catalogue, id| {
        catalogue.definitions().find(DefinitionKind::Object, id).unwrap().text().to_string()
    };
    assert_eq!(text(&after, "Heavy"), "extends = 'Tank' # big\n");
    assert_eq!(
        text(&after, "Tank"),
        text(&before, "Tank").replace("hit_points = 400", "hit_points = 500")
    );
    assert_eq!(after.definitions().object("Heavy").unwrap().hit_points, 500);
}
