use std::fs::{self, File};
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;

use super::*;

#[test]
fn a_script_reads_its_tables_and_writes_its_scratch_folder() {
    let dir = temp_dir();
    fs::write(dir.path().join("sales.arrow"), "rows").unwrap();
    under_each_landlock(|mut worker| {
        let lent = worker.lend(&dir.path().join("sales.arrow")).unwrap();
        set_path(&mut worker, "table", &lent);
        value(&mut worker, "with open('draft', 'w') as file: file.write(open(table).read().upper())");
        value(&mut worker, "os.rename('draft', 'out'); os.mkdir('folder'); os.rmdir('folder')");
        assert_eq!(std::io::read_to_string(worker.open_output("out").unwrap()).unwrap(), "ROWS");
    });
}

#[test]
fn a_script_cannot_read_or_write_outside() {
    let dir = temp_dir();
    let secret = dir.path().join("secret.txt");
    fs::write(&secret, "private").unwrap();
    let mut neighbour = worker();
    let neighbours_table = neighbour.lend(&secret).unwrap();
    under_each_landlock(|mut worker| {
        set_path(&mut worker, "secret", &secret);
        set_path(&mut worker, "other", &neighbours_table);
        for attempt in [
            "open(secret)",
            "open(os.path.relpath(secret))",
            "open('/proc/self/root' + secret)",
            "open(other)",
            "os.listdir(os.path.dirname(secret))",
            "os.listdir('..')",
            "os.symlink(secret, 'link')",
            "os.link(secret, 'link')",
            "open(secret + '.new', 'w')",
            "open(os.path.join(sys.prefix, 'planted.py'), 'w')",
        ] {
            assert_refused(&mut worker, attempt);
        }
    });
}

#[test]
fn a_script_does_not_inherit_a_file_that_the_app_has_open() {
    let file = File::open(std::env::current_exe().unwrap()).unwrap();
    // SAFETY: duplicates a descriptor that this test owns, without close-on-exec, as a careless library would.
    let leaked = unsafe { libc::fcntl(file.as_raw_fd(), libc::F_DUPFD, 200) };
    assert_eq!(ask(&mut worker(), &format!("os.read({leaked}, 1)")).unwrap()["errno"], libc::EBADF);
}

#[test]
fn a_script_cannot_change_a_lent_table_or_the_data_folder() {
    let dir = temp_dir();
    let original = dir.path().join("sales.csv");
    fs::write(&original, "rows").unwrap();
    let facts = || original.metadata().map(|it| (it.mode(), it.uid(), it.modified().unwrap())).unwrap();
    let before = facts();
    under_each_landlock(|mut worker| {
        let lent = worker.lend(&original).unwrap();
        assert_eq!(lent.metadata().unwrap().ino(), original.metadata().unwrap().ino(), "a hard link is the hard case");
        for path in [&lent, &original] {
            set_path(&mut worker, "path", path);
            for attempt in [
                "open(path, 'w')",
                "open(path, 'a')",
                "open(path, 'r+')",
                "os.open(path, os.O_RDONLY | os.O_TRUNC)",
                "os.open(path, os.O_ACCMODE | os.O_TRUNC)",
                "os.truncate(path, 0)",
                "os.chmod(path, 0)",
                "os.fchmod(os.open(path, os.O_RDONLY), 0)",
                "os.chown(path, 1, 1)",
                "os.utime(path, (0, 0))",
                "os.setxattr(path, 'user.note', b'x')",
                "fcntl.ioctl(os.open(path, os.O_RDONLY), 0x40086602, bytes(8))  # FS_IOC_SETFLAGS",
                "import mmap; mmap.mmap(os.open(path, os.O_RDONLY), 0)",
                "os.link(path, 'mine')",
                "os.rename(path, 'mine')",
                "open('mine', 'w').close(); os.replace('mine', path)",
                "os.remove(path)",
                "os.rename(os.path.dirname(path), 'folder')",
            ] {
                value(&mut worker, "[os.remove(name) for name in os.listdir()]");
                assert_refused(&mut worker, attempt);
            }
        }
    });
    assert_eq!(fs::read_to_string(&original).unwrap(), "rows");
    assert_eq!(facts(), before);
}

#[test]
fn a_script_cannot_reach_a_listener() {
    let dir = tempfile::tempdir().unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(dir.path().join("socket")).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    under_each_landlock(|mut worker| {
        set_path(&mut worker, "path", &dir.path().join("socket"));
        assert_refused(&mut worker, &format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"));
        let datagram = format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))");
        assert_refused(&mut worker, &datagram);
        assert_refused(&mut worker, "socket.socket(socket.AF_UNIX).connect(path)");
        assert_refused(&mut worker, "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', path)");
        // io_uring opens sockets without the call that seccomp would see.
        assert_refused(&mut worker, &format!("call('syscall', {}, 1, bytes(120))", libc::SYS_io_uring_setup));
    });
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(unix.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_script_cannot_signal_trace_or_read_the_app() {
    under_each_landlock(|mut worker| {
        assert_eq!(value(&mut worker, "app = os.getppid(); app"), std::process::id());
        for attempt in [
            "os.kill(app, 0)",
            "call('tgkill', app, app, 0)",
            "call('sigqueue', app, 0, 0)",
            "os.pidfd_open(app)",
            "fcntl.fcntl(0, fcntl.F_SETOWN, app)",
            "call('ptrace', 0x4206, app, 0, 0)  # PTRACE_SEIZE",
            "call('process_vm_readv', app, 0, 0, 0, 0, 0)",
            "resource.prlimit(app, resource.RLIMIT_CORE, (0, 0))",
            "open(f'/proc/{app}/environ')",
            "open(f'/proc/{app}/cmdline')",
            "open(f'/proc/{app}/maps')",
            "open(f'/proc/{app}/mem')",
            "os.listdir(f'/proc/{app}/fd')",
        ] {
            assert_refused(&mut worker, attempt);
        }
    });
}

#[test]
fn a_script_cannot_start_a_process_or_leave_its_group() {
    under_each_landlock(|mut worker| {
        for attempt in [
            "os.fork()",
            "subprocess.Popen([sys.executable, '-c', ''], start_new_session=True)",
            "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {}, setsid=True)",
            "os.setsid()",
            "os.setpgid(0, 0)",
        ] {
            assert_refused(&mut worker, attempt);
        }
    });
}
