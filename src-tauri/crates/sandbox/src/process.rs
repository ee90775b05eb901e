//! A child process that cannot outlive its handle, or the app.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

pub(crate) struct Process {
    child: Child,
    #[cfg(unix)]
    tether: Child,
}

pub(crate) struct Streams {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Streams)> {
        let mut process = Self::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        match (process.child.stdin.take(), process.child.stdout.take(), process.child.stderr.take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((process, Streams { stdin, stdout, stderr })),
            _ => unreachable!("all three streams were piped"),
        }
    }

    /// The tether is a shell that leads the child's process group. When its input closes, which the kernel does however
    /// the app ends, it kills that group, and the child by its id in case it has left. Linux's parent-death signal
    /// would not do: it fires when the spawning thread ends, a script can shed it, and macOS has none.
    #[cfg(unix)]
    fn start(command: &mut Command) -> io::Result<Self> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        let mut tether = Command::new("/bin/sh")
            .args(["-c", "read child; read _; kill -s KILL $child 0"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let process = match command.process_group(tether.id().cast_signed()).spawn() {
            Ok(child) => Self { child, tether },
            // `wait` closes the tether's input first.
            Err(error) => return tether.wait().and(Err(error)),
        };
        if let Some(mut input) = process.tether.stdin.as_ref() {
            writeln!(input, "{}", process.id())?;
        }
        Ok(process)
    }

    #[cfg(windows)]
    fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;

        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        Ok(Self { child: command.creation_flags(CREATE_NO_WINDOW).spawn()? })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok().flatten();
        if status.is_some() {
            // The child's id is free for reuse now, so the tether must not go on holding it.
            self.end();
        }
        status
    }

    /// Ends the process and its group, and returns once it has gone. Each step fails only if it is already done.
    pub fn end(&mut self) {
        let _ = self.child.kill();
        #[cfg(unix)]
        let _ = self.tether.wait();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
