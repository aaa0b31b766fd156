//! A TCP relay on loopback that delays what passes, and can be cut.

#![allow(dead_code, reason = "each binary uses a part of this")]

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use velodon::club::Link;

pub struct PoorNetwork {
    /// Leads through the relay.
    pub link: Link,
    line: Arc<Line>,
}

#[derive(Default)]
struct Line {
    delay: Duration,
    jitter: Duration,
    is_cut: AtomicBool,
    is_closed: AtomicBool,
    sockets: Mutex<Vec<TcpStream>>,
}

impl PoorNetwork {
    /// Each way takes `delay`, and up to `jitter` more.
    pub fn to(link: &Link, delay: Duration, jitter: Duration) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let line = Arc::new(Line {
            delay,
            jitter,
            ..Line::default()
        });
        let (server, own) = (link.address.clone(), line.clone());
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || {
            let clients = listener.incoming().flatten();
            for client in clients.take_while(|_| !own.is_closed.load(Ordering::SeqCst)) {
                let Ok(server) = TcpStream::connect(&server) else {
                    continue;
                };
                let copy = |socket: &TcpStream| socket.try_clone().unwrap();
                for (from, to) in [(&client, &server), (&server, &client)] {
                    to.set_nodelay(true).unwrap();
                    own.sockets.lock().unwrap().push(copy(from));
                    carry(own.clone(), copy(from), copy(to));
                }
            }
        });
        let link = Link {
            address,
            ..link.clone()
        };
        Self { link, line }
    }

    /// From now on all bytes vanish, and neither side is told.
    pub fn cut(&self) {
        self.line.is_cut.store(true, Ordering::SeqCst);
    }

    /// Lets new connections through. The old ones, which have lost bytes, are closed.
    pub fn mend(&self) {
        let old = std::mem::take(&mut *self.line.sockets.lock().unwrap());
        for socket in old {
            _ = socket.shutdown(Shutdown::Both);
        }
        self.line.is_cut.store(false, Ordering::SeqCst);
    }
}

impl Drop for PoorNetwork {
    fn drop(&mut self) {
        self.line.is_closed.store(true, Ordering::SeqCst);
        self.mend();
        _ = TcpStream::connect(&self.link.address);
    }
}

fn carry(line: Arc<Line>, mut from: TcpStream, mut to: TcpStream) {
    let seed = line.sockets.lock().unwrap().len() as u64;
    let (sender, under_way) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let (mut buffer, mut random) = (vec![0; 64 << 10], fastrand::Rng::with_seed(seed));
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let due = Instant::now() + line.delay + line.jitter.mul_f64(random.f64());
            if !line.is_cut.load(Ordering::SeqCst) {
                _ = sender.send((due, buffer[..count].into()));
            }
        }
    });
    thread::spawn(move || {
        for (due, bytes) in under_way {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            _ = to.write_all(&bytes);
        }
        _ = to.shutdown(Shutdown::Write);
    });
}
