import os
import signal
import threading
import time

import pandas as pd
import pytest

from judge_workbench import CustomJudge
from tests.support.specs import SIMPLE, number_in, numbered_rows

distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
dd = pytest.importorskip("dask.dataframe", reason="needs the extra `dask`")
pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture
def judge(provider):
    return CustomJudge(prompt_spec=SIMPLE, model="server/m", api_base=provider.url)


def test_the_rate_cap_is_shared_out_among_the_workers(client, judge, provider):
    client.wait_for_workers(2)
    frame = dd.from_pandas(pd.DataFrame(numbered_rows(22)), npartitions=2)
    judge.score_frame(frame).compute()  # so that both workers have done their imports
    started = time.monotonic()
    judge.score_frame(frame, requests_per_minute=600).compute()
    assert provider.calls[-1].time - started >= 2  # 10 gaps each, at 5 calls a second


def test_every_row_comes_out_once_when_a_worker_is_killed_midway(client, judge, provider, tmp_path):
    victim, once = next(iter(client.run(os.getpid).values())), threading.Lock()

    def answer(call):
        if len(provider.calls) > 150 and once.acquire(blocking=False):
            os.kill(victim, signal.SIGKILL)
        time.sleep(0.03)
        return {"reasoning": str(number_in(call)), "label": "pass"}

    provider.answer = answer
    dd.from_pandas(pd.DataFrame(numbered_rows(400)), npartitions=8).to_parquet(tmp_path / "in")
    judge.score_frame(dd.read_parquet(tmp_path / "in")).to_parquet(tmp_path / "out")
    scored = pd.read_parquet(tmp_path / "out").sort_index()
    assert scored["reasoning"].tolist() == [str(number) for number in range(1, 401)]
    assert scored["error"].isna().all()
    assert victim not in client.run(os.getpid).values()
