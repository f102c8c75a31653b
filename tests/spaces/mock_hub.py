"""As much of the Hub's API as `huggingface_hub` needs to make a Space, for one free account."""

import base64
import hashlib
import json
import re
from dataclasses import dataclass, field

import yaml

from tests.spaces.loopback import Handler, serving

TOKEN = "hf_" + "w" * 34
NEEDS_PRO = "Hosting Gradio and Docker Spaces on free cpu-basic requires a PRO subscription."


@dataclass
class Space:
    sdk: str
    hardware: str | None = None
    files: dict = field(default_factory=lambda: {".gitattributes": b"", "README.md": b"New"})
    private: bool = False

    @property
    def commit(self):
        return hashlib.sha1(repr(sorted(self.files.items())).encode()).hexdigest()

    @property
    def card(self):
        return yaml.safe_load(self.files["README.md"].split(b"---")[1])


class Hub(Handler):
    def answer(self):
        hub, path, body = self.server, self.path.partition("?")[0], self.body()
        if self.command not in ("GET", "HEAD"):
            hub.writes.append(path)
        if path.startswith("/storage/"):
            hub.large[hashlib.sha256(body).hexdigest()] = body
            return self.reply({})
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.refuse(401, "Invalid credentials in Authorization header")
        if path in ("/api/whoami-v2", "/api/validate-yaml"):
            return self.reply({"name": "ada"})
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        route = re.fullmatch(r"(?:/api)?/spaces/([^/]+/[^/]+?)(?:\.git)?(?:/(\w+)/?(.*))?", path)
        if not route or route[1] not in hub.spaces:
            return self.reply({}, 404, {"X-Error-Code": "RepoNotFound"})
        if self.command == "POST" and not route[1].startswith("ada/"):
            return self.refuse(403, "Forbidden")
        self.name, self.space, self.rest = route[1], hub.spaces[route[1]], route[3]
        return getattr(self, f"on_{route[2] or 'space'}")(body)

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def refuse(self, status, why):
        self.reply({"error": why}, status, {"X-Error-Message": why})

    def may_run(self, hardware):
        return hardware == "zero-a10g" or self.server.is_pro

    def create(self, asked):
        name = f"{asked['organization']}/{asked['name']}"
        if asked["organization"] != "ada":
            return self.refuse(403, "You don't have the rights to create a space here")
        if asked["sdk"] != "static" and not self.may_run(asked.get("hardware")):
            return self.refuse(402, NEEDS_PRO)
        if name in self.server.spaces:
            return self.refuse(409, "You already created this space repo")
        private = asked.get("visibility") == "private"
        self.server.spaces[name] = Space(asked["sdk"], asked.get("hardware"), private=private)
        return self.reply({"url": f"{self.server.url}/spaces/{name}"})

    def runtime(self):
        return {"stage": "RUNNING", "hardware": {"requested": self.space.hardware}}

    def on_space(self, _):
        about = {"id": self.name, "sdk": self.space.sdk, "sha": self.space.commit}
        siblings = [{"rfilename": name} for name in self.space.files]
        about |= {"private": self.space.private, "runtime": self.runtime()}
        self.reply(about | {"siblings": siblings})

    def on_hardware(self, body):
        if not self.may_run(wanted := json.loads(body)["flavor"]):
            return self.refuse(402, NEEDS_PRO)
        self.space.hardware = wanted
        return self.reply(self.runtime())

    def on_resolve(self, _):
        content = self.space.files[self.rest.partition("/")[2]]
        tag = hashlib.sha1(content).hexdigest()
        self.reply(content, headers={"ETag": f'"{tag}"', "X-Repo-Commit": self.space.commit})

    def on_preupload(self, body):
        def mode(file):
            is_binary = b"\0" in base64.b64decode(file["sample"])
            return {"uploadMode": "lfs" if is_binary else "regular", "shouldIgnore": False}

        self.reply({"files": [file | mode(file) for file in json.loads(body)["files"]]})

    def on_info(self, body):
        """Git LFS's batch request."""
        upload = {"actions": {"upload": {"href": f"{self.server.url}/storage/"}}}
        self.reply({"objects": [each | upload for each in json.loads(body)["objects"]]})

    def on_commit(self, body):
        header, *operations = map(json.loads, body.splitlines())
        if header["value"].get("parentCommit", self.space.commit) != self.space.commit:
            return self.refuse(412, "A commit has happened since")
        for operation in operations:
            kind, value = operation["key"], operation["value"]
            if kind == "deletedFile":
                del self.space.files[value["path"]]
            elif kind == "lfsFile":
                self.space.files[value["path"]] = self.server.large[value["oid"]]
            else:
                self.space.files[value["path"]] = base64.b64decode(value["content"])
        self.space.sdk, commit = self.space.card["sdk"], self.space.commit
        address = f"{self.server.url}/spaces/{self.name}/commit/{commit}"
        return self.reply({"commitUrl": address, "commitOid": commit})


def mock_hub():
    return serving(Hub, spaces={}, writes=[], large={}, is_pro=False)
