//! The save file. It holds the world's own bytes, and nothing else.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::rules::World;
use crate::run::Run;

/// A run's save is a few kilobytes. A file beyond this is something else, and is not read.
const MOST_BYTES: u64 = 1 << 20;

/// Where a run is kept.
#[derive(Clone, Debug)]
pub struct SaveFile(PathBuf);

impl SaveFile {
    /// The save at a path, which need not exist.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The save in the user's data folder, or in the current one if there is none.
    pub fn usual() -> Self {
        Self(dirs::data_local_dir().unwrap_or_default().join("delve").join("run.save"))
    }

    /// The saved run, if there is one. It never changes the file.
    pub fn load(&self) -> Result<Option<Run>, String> {
        self.read().map_err(|cause| {
            format!(
                "cannot resume from {self}: {cause}\n\
                 It has been left as it is. Move it away, or name another file with --save."
            )
        })
    }

    /// Saves a run, or deletes the save of one that has ended. A crash at any point leaves the old
    /// save or the new one, whole.
    pub fn keep(&self, run: &Run) -> Result<(), String> {
        let result = match run.ending() {
            None => self.replace(&run.world().save()),
            Some(_) if self.0.exists() => fs::remove_file(&self.0),
            Some(_) => Ok(()),
        };
        result.map_err(|cause| format!("cannot save to {self}: {}", cause.kind()))
    }

    fn read(&self) -> Result<Option<Run>, String> {
        match fs::metadata(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error.to_string()),
            Ok(file) if !file.is_file() => return Err("it is not a file".into()),
            Ok(file) if file.len() > MOST_BYTES => {
                return Err("it is too large to be a save".into());
            }
            Ok(_) => {}
        }
        let bytes = fs::read(&self.0).map_err(|error| error.to_string())?;
        let (world, report) = World::load(&bytes).map_err(|error| error.to_string())?;
        // Such a world could be played, but the next move would save it with its losses.
        if !report.is_whole() {
            let lost: Vec<_> = report.dropped().map(ToString::to_string).collect();
            return Err(format!("it is from another version, and would lose {}", lost.join(", ")));
        }
        Run::resume(world).map(Some).ok_or_else(|| "it holds no run of Delve".into())
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let folder = self.0.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&self.0)?;
        Ok(())
    }
}

impl fmt::Display for SaveFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(formatter)
    }
}
