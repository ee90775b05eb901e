use std::fs::{self, File};

use super::*;
use crate::SandboxError;

const SMALL: Limits =
    Limits { time: Duration::from_secs(60), memory: 150_000_000, scratch: 20_000_000, output: 2_000_000 };

#[test]
fn a_script_that_goes_too_far_is_ended_and_told_why() {
    for (code, expected) in [
        ("hoard = []\nfor _ in range(100): hoard.append(b'x' * 10**7)\ntime.sleep(60)", "more than 150 MB of memory"),
        ("import mmap; m = mmap.mmap(-1, 2 * 10**8); m[::4000] = b'x' * 50000; time.sleep(60)", "150 MB of memory"),
        ("while True: print('x' * 1000, end='')", "printed more than 2 MB"),
        ("while True: print('x' * 1000, file=sys.stderr)", "printed more than 2 MB"),
        ("os.mkdir('a'); open('a/big', 'w').write('x' * 3 * 10**7); time.sleep(60)", "more than 20 MB of files"),
        ("for n in range(1000): open(str(n), 'w').close()\ntime.sleep(60)", "more than 20 MB of files"),
        ("print('hello', flush=True)", "wrote over the channel"),
        ("print('last words', file=sys.stderr); os._exit(7)", "finished (exit status: 7).\nlast words"),
        ("os.close(1); time.sleep(60)", "ended before the script had finished"),
    ] {
        let mut worker = start(SMALL);
        let message = ask(&mut worker, code).unwrap_err().to_string();
        assert!(message.contains(expected), "{code}: {message}");
        assert!(worker.has_ended());
    }
}

#[test]
fn time_and_output_are_limited_for_each_request_and_not_for_life() {
    let mut worker = start(Limits { time: Duration::from_secs(3), ..SMALL });
    value(&mut worker, "'x' * 1_500_000");
    std::thread::sleep(Duration::from_secs(3));
    value(&mut worker, "time.sleep(0.05); 'x' * 1_500_000");
    let message = ask(&mut worker, "while True: time.sleep(0.01)").unwrap_err().to_string();
    assert!(message.contains("after 3 seconds"), "{message}");
    assert!(worker.has_ended());
}

#[test]
fn memory_is_watched_between_requests() {
    let mut worker = start(SMALL);
    value(&mut worker, "hoard = []; threading.Timer(0.2, lambda: hoard.append(b'x' * 2 * 10**8)).start()");
    wait_until(|| worker.has_ended());
    assert!(matches!(ask(&mut worker, "1"), Err(SandboxError::MemoryLimit(_))));
}

#[test]
fn a_file_with_no_name_is_bounded_too() {
    let reply = ask(&mut start(SMALL), "import tempfile; tempfile.TemporaryFile().truncate(10**9)").unwrap();
    assert_eq!(reply["errno"], libc::EFBIG);
}

#[test]
fn a_big_table_does_not_count_as_memory_and_earns_more_room() {
    let dir = temp_dir();
    File::create(dir.path().join("big")).unwrap().set_len(260_000_000).unwrap();
    let mut worker = start(SMALL);
    let table = worker.lend(&dir.path().join("big")).unwrap();
    set_path(&mut worker, "table", &table);
    value(&mut worker, "import mmap; rows = mmap.mmap(os.open(table, os.O_RDONLY), 0, access=mmap.ACCESS_READ)");
    assert_eq!(value(&mut worker, "open('out', 'w').truncate(3 * 10**7); sum(rows[::4096])"), 0);
    assert_eq!(value(&mut worker, "time.sleep(0.3); 1"), 1);
}

#[test]
fn only_a_plain_file_is_opened_as_output() {
    let dir = temp_dir();
    fs::write(dir.path().join("secret"), "private").unwrap();
    let mut worker = worker();
    assert_refused(&mut worker, "os.symlink('elsewhere', 'link')");
    assert_refused(&mut worker, "os.mkfifo('pipe')");
    assert_refused(&mut worker, "os.mkdir('closed', 0o300)");
    // Where nothing confines it, a script can make these.
    let scratch = scratch_of(&mut worker);
    std::os::unix::fs::symlink(dir.path().join("secret"), scratch.join("link")).unwrap();
    std::os::unix::fs::symlink(dir.path(), scratch.join("way")).unwrap();
    fs::create_dir(scratch.join("folder")).unwrap();
    for name in ["link", "way/secret", "folder", "../lock", dir.path().join("secret").to_str().unwrap()] {
        assert!(matches!(worker.open_output(name), Err(SandboxError::NotAPlainFile(_))), "{name}");
        let moved = worker.move_output(name, &dir.path().join("moved"));
        assert!(matches!(moved, Err(SandboxError::NotAPlainFile(_))), "{name}");
    }
}
