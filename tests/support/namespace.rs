//! Runs a test again inside a network namespace, which has one made-up interface and no way out.

use std::net::Ipv4Addr;
use std::process::Command;

pub const ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 77, 0, 1);
const INSIDE: &str = "VELODON_TEST_IN_NAMESPACE";

fn in_namespace(then: &str) -> Command {
    let script =
        format!("ip link set lo up multicast on && ip address add {ADDRESS}/24 dev lo && {then}");
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net", "sh", "-c", &script]);
    command
}

/// `filter` must name the calling test and no other.
pub fn run(filter: &str, test: fn()) {
    if std::env::var_os(INSIDE).is_some() {
        return test();
    } else if !(in_namespace("true").status()).is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this system gives no network namespace");
    }
    let output = in_namespace(&format!("exec \"$0\" {filter}"))
        .arg(std::env::current_exe().unwrap())
        .env(INSIDE, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && report.contains("1 passed"),
        "{report}"
    );
}
