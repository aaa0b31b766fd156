//! A server's TLS certificate and key: its own, or ones that the user gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair, KeyUsagePurpose};
use serde::{Deserialize, Serialize};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig};

use super::digest::Digest;
use crate::engine::files::{Draft, FileError, read_file, text};

/// What messages call a certificate that has no file of its own.
const STORED_NAME: &str = "the stored certificate";
const MAX_PEM_BYTES: u64 = 1 << 20;
const FORMAT_VERSION: u32 = 1;
const DAY_SECONDS: u64 = 24 * 60 * 60;
/// Apple refuses more than 825 days, and 398 for certificates from public authorities.
const LIFETIME_DAYS: u64 = 397;
/// Allows for a client whose clock is behind.
const BACKDATED_DAYS: u64 = 1;
const RENEWED_AFTER_DAYS: u64 = 365;

/// Why there is no certificate to serve.
#[derive(Debug, thiserror::Error)]
pub enum CertificateError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file lacks what it was given for.
    #[error("{}: holds no {wanted} in PEM form", path.display())]
    NotPem {
        /// As the user gave it.
        path: PathBuf,
        /// What it should hold.
        wanted: &'static str,
    },
    /// The key belongs to another certificate, or one of the two is of a kind that TLS lacks.
    #[error("{} cannot be used with the key {}: {reason}", certificate.display(), key.display())]
    Unusable {
        /// The certificate's file.
        certificate: PathBuf,
        /// The key's file.
        key: PathBuf,
        /// What the TLS library found.
        reason: rustls::Error,
    },
    /// The stored certificate is from a later version, and is left alone.
    #[error("{}: was written by a newer Velodon", .0.display())]
    Newer(PathBuf),
    /// The system could not make a key, or the host name cannot go in a certificate.
    #[error("cannot make a certificate")]
    Generation(#[from] rcgen::Error),
}

/// Where the certificate comes from.
#[derive(Clone, Debug)]
pub enum Identity {
    /// Made here and kept in this folder, one for each address, since a new one brings a new
    /// warning in every browser.
    SelfSigned(PathBuf),
    /// Kept by the caller and never renewed, since links carry its fingerprint.
    Pinned(Credentials),
    /// The user's own, in PEM files.
    Given {
        /// The certificate, followed by its chain.
        certificate: PathBuf,
        /// Its private key, not encrypted.
        key: PathBuf,
    },
}

impl Identity {
    /// The TLS settings for a server that links call `host`, an address or a name.
    pub fn load(&self, host: &str, now: SystemTime) -> Result<Arc<ServerConfig>, CertificateError> {
        match self {
            Self::SelfSigned(folder) => self_signed(folder, host, now),
            Self::Pinned(credentials) => credentials.configure(Path::new(STORED_NAME)),
            Self::Given { certificate, key } => {
                let read = |path| {
                    read_file(path, MAX_PEM_BYTES).map(|bytes| text::decode(&bytes).into_owned())
                };
                configure((certificate, &read(certificate)?), (key, &read(key)?))
            }
        }
    }
}

/// A self-signed certificate and its private key, in PEM form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Credentials {
    pub(crate) certificate: String,
    pub(crate) key: String,
}

impl Credentials {
    pub(crate) fn issue(host: &str, now_seconds: u64) -> Result<Self, CertificateError> {
        let mut params = CertificateParams::new([host.to_owned()])?;
        let begins = now_seconds.saturating_sub(BACKDATED_DAYS * DAY_SECONDS);
        params.not_before = rcgen::date_time_ymd(1970, 1, 1) + Duration::from_secs(begins);
        params.not_after = params.not_before + Duration::from_secs(LIFETIME_DAYS * DAY_SECONDS);
        params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let name = &mut params.distinguished_name;
        name.push(DnType::CommonName, "Velodon");
        let key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
        Ok(Self {
            certificate: params.self_signed(&key)?.pem(),
            key: key.serialize_pem(),
        })
    }

    /// The certificate's SHA-256, unless its text is damaged.
    pub(crate) fn fingerprint(&self) -> Option<Digest> {
        let certificate = CertificateDer::from_pem_slice(self.certificate.as_bytes());
        Some(Digest::of(&certificate.ok()?))
    }

    fn configure(&self, path: &Path) -> Result<Arc<ServerConfig>, CertificateError> {
        configure((path, &self.certificate), (path, &self.key))
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    issued_unix_seconds: u64,
    #[serde(flatten)]
    credentials: Credentials,
}

impl Stored {
    /// `None` if the file is missing or damaged: it holds nothing that cannot be made again.
    fn read(path: &Path) -> Result<Option<Self>, CertificateError> {
        let bytes = read_file(path, MAX_PEM_BYTES).unwrap_or_default();
        let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if json["version"].as_u64() > Some(FORMAT_VERSION.into()) {
            return Err(CertificateError::Newer(path.to_owned()));
        }
        Ok(serde_json::from_value(json).ok())
    }

    fn write(&self, path: &Path) -> Result<(), FileError> {
        let draft = Draft::private(path)?;
        let written = serde_json::to_writer_pretty(draft.file(), self);
        written.map_err(|error| FileError::new(path, std::io::Error::from(error)))?;
        draft.commit()
    }

    fn is_fresh(&self, now_seconds: u64) -> bool {
        let age = now_seconds.checked_sub(self.issued_unix_seconds);
        age.is_some_and(|age| age < RENEWED_AFTER_DAYS * DAY_SECONDS)
    }
}

fn self_signed(
    folder: &Path,
    host: &str,
    now: SystemTime,
) -> Result<Arc<ServerConfig>, CertificateError> {
    let now_seconds = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let stem = host.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let path = folder.join(format!("key-{stem}.json"));
    let stored =
        Stored::read(&path)?.filter(|stored| stored.is_fresh(now_seconds) && is_private(&path));
    if let Some(Ok(config)) = stored.map(|stored| stored.credentials.configure(&path)) {
        return Ok(config);
    }
    let issued = Stored {
        version: FORMAT_VERSION,
        issued_unix_seconds: now_seconds,
        credentials: Credentials::issue(host, now_seconds)?,
    };
    issued.write(&path)?;
    issued.credentials.configure(&path)
}

/// A key that other users could have read is replaced.
#[cfg(unix)]
fn is_private(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    std::fs::metadata(path).is_ok_and(|file| file.permissions().mode() & 0o077 == 0)
}

/// Files in the user's profile inherit its access list.
#[cfg(not(unix))]
fn is_private(_: &Path) -> bool {
    true
}

/// Without P-384, which ring would prefer, and which makes a handshake several times as costly.
#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, which a game can do without"
)]
pub(super) fn ciphers() -> Arc<rustls::crypto::CryptoProvider> {
    use rustls::crypto::ring::{default_provider, kx_group};

    let mut ciphers = default_provider();
    ciphers.kx_groups = vec![kx_group::X25519, kx_group::SECP256R1];
    Arc::new(ciphers)
}

/// Each argument is a file's path, for messages, and its text.
fn configure(
    certificate: (&Path, &str),
    key: (&Path, &str),
) -> Result<Arc<ServerConfig>, CertificateError> {
    let not_pem = |path: &Path, wanted| CertificateError::NotPem {
        path: path.to_owned(),
        wanted,
    };
    let chain = CertificateDer::pem_slice_iter(certificate.1.as_bytes())
        .collect::<Result<Vec<_>, _>>()
        .ok()
        .filter(|chain| !chain.is_empty())
        .ok_or_else(|| not_pem(certificate.0, "certificate"))?;
    let private = PrivateKeyDer::from_pem_slice(key.1.as_bytes())
        .map_err(|_| not_pem(key.0, "unencrypted private key"))?;
    let config = ServerConfig::builder_with_provider(ciphers())
        .with_safe_default_protocol_versions()
        .and_then(|builder| {
            builder
                .with_no_client_auth()
                .with_single_cert(chain, private)
        })
        .map_err(|reason| CertificateError::Unusable {
            certificate: certificate.0.to_owned(),
            key: key.0.to_owned(),
            reason,
        })?;
    Ok(Arc::new(config))
}
