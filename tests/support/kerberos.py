"""A real Kerberos realm on 127.0.0.1, with one user and the service HTTP/localhost."""

import base64
import contextlib
import ctypes
import subprocess

from servers import free_port, wait_until

SETTINGS = """
[libdefaults]
default_realm = TEST
dns_lookup_kdc = false
dns_canonicalize_hostname = false
qualify_shortname = ""
rdns = false
[realms]
TEST = {{
  kdc = 127.0.0.1:{port}
  kdc_listen = 127.0.0.1:{port}
  kdc_tcp_listen = 127.0.0.1:{port}
  database_name = {folder}/database
  key_stash_file = {folder}/stash
}}
"""


class Buffer(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("bytes", ctypes.c_char_p)]


def run(*command):
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


class Realm(contextlib.AbstractContextManager):
    def __init__(self, folder, monkeypatch):
        folder.mkdir()
        (folder / "settings").write_text(SETTINGS.format(port=free_port(), folder=folder))
        files = {
            "KRB5_CONFIG": "settings",
            "KRB5_KDC_PROFILE": "settings",
            "KRB5_KTNAME": "keys",
            "KRB5CCNAME": "ticket",
        }
        for variable, name in (files | {"KRB5RCACHEDIR": "."}).items():
            monkeypatch.setenv(variable, str(folder / name))
        monkeypatch.setenv("PATH", "/usr/sbin", prepend=":")
        assert run("kdb5_util", "create", "-s", "-P", "master")
        for principal in ("user", "HTTP/localhost"):
            assert run("kadmin.local", "addprinc", "-randkey", principal) and run("kadmin.local", "ktadd", principal)
        self.kdc = subprocess.Popen(["krb5kdc", "-n"], stderr=subprocess.DEVNULL)

    def __exit__(self, *error):
        self.kdc.kill()
        self.kdc.wait()

    def log_in(self):
        wait_until(lambda: run("kinit", "-k", "user"))

    def accepts(self, authorization):
        """Whether the header has a valid SPNEGO token for the service."""
        scheme, _, text = (authorization or "").partition(" ")
        token = base64.b64decode(text)
        minor, context, reply = ctypes.c_uint32(), ctypes.c_void_p(), Buffer()
        given = ctypes.byref(Buffer(len(token), token))
        accept = ctypes.CDLL("libgssapi_krb5.so.2").gss_accept_sec_context
        arguments = [ctypes.byref(minor), ctypes.byref(context), None, given, None, None, None, ctypes.byref(reply)]
        return scheme == "Negotiate" and accept(*arguments, None, None, None) == 0
