"""slime's route around the yardstick, in FastAPI's quicker form: no thread hop and no access log. Prints its port."""

import json
import socket

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

import yardstick

app = FastAPI()


class Sample(BaseModel):
    response: str
    label: str


@app.post("/slime/reward")
async def reward(sample: Sample) -> float:
    return yardstick.reward(json.loads(sample.label), sample.response)["reward"]


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
