use std::fs::{self, File};
use std::time::SystemTime;

use super::*;
use crate::Sandbox;
use crate::job::Job;

const ANALYSIS: &str = "
import warnings; warnings.simplefilter('error', UserWarning); warnings.simplefilter('error', RuntimeWarning)
import pandas as pd, pyarrow as pa, scipy.stats, statsmodels.formula.api as smf
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score

table = pd.DataFrame({'x': range(20), 'y': [2 * x + x % 2 for x in range(20)]})
with pa.ipc.new_file('table.arrow', pa.Table.from_pandas(table).schema) as file:
    file.write(pa.Table.from_pandas(table))
table = pa.ipc.open_file(pa.memory_map('table.arrow')).read_pandas()
[
    round(smf.ols('y ~ x', table).fit().params['x']),
    round(scipy.stats.spearmanr(table.x, table.y).statistic),
    len(set(KMeans(2, random_state=0).fit_predict(table))),
    len(cross_val_score(LinearRegression(), table[['x']], table.y, n_jobs=-1)),
    pd.Timestamp('2025-07-01 12:00', tz='UTC').tz_convert('Europe/Paris').hour,
]";

#[test]
fn every_library_works_confined() {
    assert_eq!(value(&mut worker(), ANALYSIS), json!([2, 1, 2, 5, 14]));
}

#[test]
fn the_libraries_and_the_kit_come_compiled() {
    let compiled = "from importlib.util import find_spec
[os.path.exists(find_spec(name).cached) for name in ('pandas', 'sklearn', 'workings._worker')]";
    assert_eq!(value(&mut worker(), compiled), json!([true, true, true]));
}

#[test]
fn the_spare_is_handed_out_once() {
    Sandbox::new().prepare(&|_, _| {}).unwrap();
    let dir = temp_dir();
    std::os::unix::fs::symlink(app_dir().join("python"), dir.path().join("python")).unwrap();
    let jobs = || fs::read_dir(dir.path().join("jobs")).unwrap().count();
    let sandbox = Sandbox::at(dir.path().to_owned(), Limits::default());
    sandbox.warm();
    sandbox.clone().warm();
    assert_eq!(jobs(), 1);
    let _first = sandbox.worker(&Stop::default()).unwrap();
    assert_eq!(jobs(), 1);
    let mut second = sandbox.worker(&Stop::default()).unwrap();
    assert_eq!(jobs(), 2);
    second.send(&json!({"op": "run", "script": "1 / 0", "tables": [], "off": []})).unwrap();
    assert_eq!(second.recv(&Stop::default()).unwrap()["type"], "error");
}

#[test]
fn the_folder_of_a_killed_app_is_swept_and_a_live_one_is_not() {
    let dir = temp_dir();
    let live = Job::create(dir.path()).unwrap();
    let stale = dir.path().join("jobs/job-stale");
    fs::create_dir_all(stale.join("scratch")).unwrap();
    fs::write(stale.join("lock"), "").unwrap();
    for folder in [&stale, live.scratch().parent().unwrap()] {
        File::open(folder).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    Job::create(dir.path()).unwrap();
    assert!(!stale.exists());
    assert!(live.scratch().exists());
}

#[test]
fn a_script_is_allowed_only_exactly_as_it_was() {
    let dir = temp_dir();
    let sandbox = || Sandbox::at(dir.path().to_owned(), Limits::default());
    assert!(!sandbox().is_allowed("print(1)"));
    sandbox().allow("print(1)").unwrap();
    assert!(sandbox().is_allowed("print(1)"));
    assert!(!sandbox().is_allowed("print(2)"));
}
