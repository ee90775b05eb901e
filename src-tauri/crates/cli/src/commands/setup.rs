use workings_guide::Guide;

use crate::failure::Result;
use crate::{host, print};

pub fn run() -> Result {
    host::with_progress(|listener| Guide::new().setup(listener))?;
    print::result("Python is ready.")
}
