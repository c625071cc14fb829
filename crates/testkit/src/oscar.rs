use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

const START_LIMIT: Duration = Duration::from_secs(120);

/// A django-oscar shop on loopback with a database of its own. `.ci/oscar.sh` installs it.
///
/// It sells Steel Bottle (`/catalogue/steel-bottle_1/`), Camp Stove, the sold-out Head Torch, and
/// Wool Shirt (`/catalogue/wool-shirt_4/`) in two variants.
pub struct Oscar {
    server: Child,
    folder: TempDir,
    port: u16,
}

impl Oscar {
    /// Starts the shop. `templates` override its own, as pairs of a path such as
    /// `oscar/catalogue/detail.html` and the template's text.
    pub fn start(guest_checkout: bool, templates: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let write = |path: PathBuf, bytes: &[u8]| {
            fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
            fs::write(path, bytes).expect("a writable file");
        };
        for file in ["db.sqlite3", "media/image_not_found.jpg"] {
            write(folder.path().join(file), &fs::read(installation().join(file)).expect("a seeded shop"));
        }
        // The catalogue's lists come from the search index.
        for file in fs::read_dir(installation().join("whoosh")).expect("a search index").flatten() {
            write(
                folder.path().join("whoosh").join(file.file_name()),
                &fs::read(file.path()).expect("a file"),
            );
        }
        for (path, text) in templates {
            write(folder.path().join("templates").join(path), text.as_bytes());
        }
        write(folder.path().join("switchable_settings.py"), include_bytes!("oscar_settings.py"));
        let address =
            TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a free port");
        let server = python(folder.path())
            .args(["-m", "django", "runserver", &address.to_string(), "--noreload", "--insecure"])
            .env("DJANGO_SETTINGS_MODULE", "switchable_settings")
            .env("SHOP_GUEST", if guest_checkout { "1" } else { "0" })
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("the shop's Python");
        let mut shop = Self { server, folder, port: address.port() };
        let started = Instant::now();
        while TcpStream::connect(address).is_err() {
            let running = matches!(shop.server.try_wait(), Ok(None));
            assert!(running && started.elapsed() < START_LIMIT, "the shop did not start");
            thread::sleep(Duration::from_millis(100));
        }
        shop
    }

    /// The absolute URL of `path`, which starts with a slash.
    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Switches the shop to one of its translations, such as `pt-br`.
    pub fn speak(&self, language: &str) {
        fs::write(self.folder.path().join("language"), language).expect("a writable file");
    }

    /// The rows in its order table.
    pub fn orders(&self) -> u32 {
        let count = "import sqlite3; print(*sqlite3.connect('db.sqlite3').execute('select count(*) from order_order').fetchone())";
        let output = python(self.folder.path()).args(["-c", count]).output().expect("the shop's Python");
        String::from_utf8_lossy(&output.stdout).trim().parse().expect("a count of orders")
    }
}

impl Drop for Oscar {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn installation() -> PathBuf {
    let default = || env::home_dir().unwrap_or_default().join(".cache/agentready-ci");
    let shop = env::var_os("CI_TOOLS").map_or_else(default, PathBuf::from).join("oscar");
    assert!(shop.join("ready").exists(), "the django-oscar shop is not installed: run .ci/oscar.sh");
    shop
}

fn python(folder: &Path) -> Command {
    let mut command = Command::new(installation().join("venv/bin/python"));
    command
        .current_dir(folder)
        .env("PYTHONPATH", installation())
        .env("DJANGO_SETTINGS_MODULE", "shop_settings")
        .env("SHOP_DIR", folder);
    command
}
