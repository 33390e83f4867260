//! Generated expressions have the same values here and in the real OpenClonk.

use erdwerk_mapgen::{Generator, Source};
use erdwerk_material::MaterialTable;
use erdwerk_random::Rng;

use crate::game::{Scenario, stock_table};

const COUNT: usize = 900;
const VARIABLES: &str = r#"var n = 3, t = true, u, s = "Water", a = [4, true, "b", [5]], sorted = [3, 1, 2],
    p = { x = 1, y = "z" }, q = new p { w = [6] };"#;
const HELPERS: &str = "
static const K = { one = 1, list = [1, 2] };
func Int(int value) { return value; }
func Text(string value) { return value; }
func Items(array value) { return value; }
func Rest(first, ...) { return [Par(1), Second(...)]; }
func Second(first, second) { return second; }
func Sum(items) { var sum; for (var item in items) sum += item; return sum; }";

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "0", "1", "2", "7", "-1", "-9", "33", "100", "360", "2147483647", "(-2147483647 - 1)", "0xffff0000", "4294967298",
    "true", "false", "nil", "n", "t", "u",
];
const OTHER_LEAVES: &[&str] =
    &["s", "\"\"", "\"a\\qb\\x41\"", "\"Water\"", "a", "[]", "p", "q", "K.list", "q.x", "a[1]"];

/// `#` stands for a number or the like, `@` for a value of any type, and `$` for a small number.
#[rustfmt::skip]
const FORMS: &[&str] = &[
    "# + #", "# - #", "# * #", "# / #", "# % #", "# ** #", "# << #", "# >> #", "# & #", "# | #", "# ^ #",
    "# < #", "# <= #", "# > #", "# >= #", "@ == @", "@ != @", "# == #", "(# < #) == $", "@ && @", "@ || @", "@ ?? @",
    "- #", "~#", "!@", "+ @", "@ + @", "(#)", "(n += #)", "(t++ + t)", "(--u * n)", "(n = @)", "(a[$] = @)", "(a[0] *= #)",
    "[K.list[2] = #, K.list[2] = nil, SetLength(K.list, 2)]", "(MapLayer.x = 1)", "(Map.k = 1)", "(p.x += #) + q.x", "[a[$:$] = @, a]", "[a[$:] = [@], a]",
    "Abs(#)", "Min(#, #)", "Max(#, #)", "Max([#, #])", "Min(@)", "BoundBy(#, #, #)", "Inside(#, #, #)", "Sqrt(#)",
    "Distance($, $, 100 * $, 33)", "Sin(#, #)", "Cos(#, 1000, $)", "Sin(# % 999, 10000, 100)", "Angle($, $, $, $, $)",
    "ArcSin($, $)", "ArcCos($, $)", "RGB(#, #, #)", "RGBa(#, #, #, #)", "Random(0)", "Inside(RandomX(9, 3), 3, 9)",
    "RandomX(t, 1)", "Material(@)", "MaterialName($)", "MaterialName(Material(\"water\")) == s",
    "GetMaterialVal(\"Shape\", \"Material\", $ + 3)", "GetMaterialVal(\"Density\", nil, $)",
    "GetMaterialVal(\"density\", \"Material\", 1)", "GetMaterialVal(\"Density\", \"material\", 1)",
    "GetMaterialVal(\"Density\", \"\", 1)", "GetMaterialVal(\"DigFree\", \"Material\", $ + 3)",
    "GetMaterialVal(\"KeepSinglePixels\", nil, $ + 3)", "GetMaterialVal(\"LightSpot\", nil, 2, $)",
    "GetMaterialVal(\"Incindiary\", nil, Material(\"Lava\"))", "GetMaterialVal(\"InMatConvertTo\", nil, $ + 3)",
    "GetMaterialVal(\"ColorAnimation\", nil, 1)", "GetMaterialVal(\"Placement\", nil, $ + 3)",
    "[@, @]", "[@, , ]", "{ k = @, \"two words\": # }", "a[$]", "a[$:$]", "a[:$]", "(@)[#]", "(@).x", "q[@]", "q.Prototype == p",
    "GetLength(@)", "GetType(@)", "GetIndexOf(a, @)", "DeepEqual(@, @)", "DeepEqual([#], [#])", "CreateArray(Abs($))",
    "[SetLength(a, $), a]", "[SortArray(sorted, #), sorted]", "GetProperties(q)", "GetProperty(\"x\", @)",
    "[SetProperty(\"x\", #, q), ResetProperty(\"y\", p), q]", "GetChar(s, $)", "ParseInt(Format(\"%d\", #))",
    "Format(\"%d|%5d|%-4d|%03d|%x|%%|%q\", #, #, $, $, #)", "Format(\"%s %v\", @, @)", "Format(\"%7s|%.2s|%c\", s, s, 65)",
    "ReplaceString(s, \"a\", @)", "RegexMatch(\"^Ice-ice2\", \"(\\\\w)\\\\w+\", $)", "RegexSearch(s, \"[A-E]\", $)",
    "RegexReplace(s, \"([ae])\", \"<$1>\", $)", "Int(@)", "Text(@)", "Items(@)", "Rest(@, #, #)", "Sum(@)", "Sum([#, #])",
    "Call(\"Second\", #, @)", "Call(\"~Missing\")", "this->Second(#, #)", "(@)->~Missing()", "Call(this.Int, #)",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.below(choices.len() as i32) as usize]
}

fn expression(rng: &mut Rng, form: &str, depth: u32) -> String {
    let (mut text, mut is_quoted) = (String::new(), false);
    for character in form.chars() {
        is_quoted ^= character == '"';
        match character {
            _ if is_quoted => text.push(character),
            '$' => text += &(rng.below(9) - 3).to_string(),
            '#' | '@' if depth > 0 && rng.one_in(3) => {
                let form = pick(rng, FORMS);
                text += &expression(rng, form, depth - 1);
            }
            '@' if rng.one_in(2) => text += pick(rng, OTHER_LEAVES),
            '#' | '@' => text += pick(rng, LEAVES),
            _ => text.push(character),
        }
    }
    text
}

fn function(number: usize, expression: &str) -> String {
    format!("func E{number}() {{ {VARIABLES} return [{expression}]; }}\n")
}

/// What `%v` makes of the value in an array, or of the `nil` that stands for an error.
fn our_value(table: &MaterialTable, expression: &str) -> String {
    let script = format!(
        "{HELPERS} {} func InitializeMap() {{ Log(\"%v\", E0()); }}",
        function(0, expression)
    );
    let mut generator = Generator::default();
    generator.map_script = Some(Source::new("Map.c", script));
    match generator.generate(table, 1) {
        Ok(map) => map.log.concat(),
        Err(problem) if problem.code == "script-failed" => "nil".to_owned(),
        Err(problem) => problem.to_string(),
    }
}

#[test]
#[ignore = "needs the real OpenClonk"]
fn generated_expressions_have_the_values_of_the_game() {
    let mut rng = Rng::new(1);
    let all: Vec<_> =
        FORMS.iter().cycle().take(COUNT).map(|form| expression(&mut rng, form, 2)).collect();
    let functions: String =
        all.iter().enumerate().map(|(number, text)| function(number, text)).collect();
    let script = format!(
        "{HELPERS} {functions} func InitializeMap() {{
            for (var i = 0; i < {COUNT}; i++) Log(\"value %d %v\", i, eval(Format(\"this->E%d()\", i), true));
            return true;
        }}"
    );
    let maps = Scenario::new("", &[("Map.c", &script)]).in_game(1);
    let theirs: Vec<_> = maps[0]
        .log
        .iter()
        .filter_map(|line| Some(line.strip_prefix("value ")?.split_once(' ')?.1))
        .collect();
    assert_eq!(theirs.len(), COUNT, "{:?}", maps[0].log);
    let failures = theirs.iter().filter(|value| **value == "nil").count();
    assert!(
        (COUNT / 20..COUNT / 2).contains(&failures),
        "{failures} of them fail in the game: {:?}",
        &maps[0].log[..9]
    );

    let table = stock_table();
    let differences: Vec<_> = (all.iter().zip(theirs))
        .map(|(text, theirs)| (text, theirs, our_value(&table, text)))
        .filter(|(_, theirs, ours)| theirs != ours)
        .map(|(text, theirs, ours)| format!("{text}\n    game {theirs}\n    ours {ours}"))
        .collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}
