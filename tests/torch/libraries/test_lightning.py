"""Lightning's Trainer and Fabric, from each of their packages."""

import functools
import importlib
import sys
from pathlib import Path

import pytest
import torch
import torch.distributed as dist
from jobs import NOTHING_SET, TWO_DEVICES, alone, full, needs_libraries, on_two_ranks
from tiny_models import assert_trained_alike, output_types, weights_of
from torch import nn

pytestmark = needs_libraries

PRECISIONS = {"32-true": torch.float32, "bf16-mixed": torch.bfloat16, "16-mixed": torch.float16}
QUIET = {"logger": False, "enable_progress_bar": False, "enable_model_summary": False}


def network():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(4, 8), nn.Tanh(), nn.Linear(8, 4))


def loader():
    return torch.utils.data.DataLoader(torch.arange(32.0).view(8, 4).sin(), batch_size=2)


def module_class(package):
    class Module(importlib.import_module(package).LightningModule):
        def __init__(self):
            super().__init__()
            self.network = network()

        def training_step(self, batch):
            loss = nn.functional.mse_loss(self.network(batch), batch)
            self.log("loss", loss, on_epoch=True, sync_dist=True)
            return loss

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), lr=0.1, momentum=0.5)

    return Module


def fit(package, options, checkpoint=None, model=None):
    model = model or module_class(package)()
    types = output_types(model.network)
    trainer = importlib.import_module(package).Trainer(**{"max_epochs": 2} | QUIET | options)
    trainer.fit(model, loader(), ckpt_path=checkpoint)
    return weights_of(model), types, trainer


def train(package, options):
    """The weights, the outputs' devices and types, the backend, and the loss scale's device."""
    if package.endswith("fabric"):
        fabric = importlib.import_module(package).Fabric(**options)
        fabric.launch()
        types = output_types(model := network())
        optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.5)
        model, optimizer = fabric.setup(model, optimizer)
        batches = fabric.setup_dataloaders(loader(), use_distributed_sampler=False)
        for batch in [*batches] * 2:
            optimizer.zero_grad()
            fabric.backward(nn.functional.mse_loss(model(batch + fabric.global_rank), batch))
            optimizer.step()
        fabric.save("saved.ckpt", {"model": model})
        fabric.load("saved.ckpt", {"model": (copy := network())})
        weights, precision = weights_of(copy), fabric.strategy.precision
    else:
        weights, types, trainer = fit(package, options)
        precision = trainer.precision_plugin
    scaler = getattr(precision, "scaler", None)
    backend = dist.get_backend() if dist.is_initialized() else None
    return weights, types, backend, scaler and scaler._scale.device.type


@pytest.mark.parametrize(
    ("package", "options", "device"),
    [
        ("lightning.pytorch", {"accelerator": "yoke", "devices": [1]}, "yoke:1"),
        ("lightning.pytorch", {"precision": "16-mixed", "devices": 1}, "yoke:0"),
        (
            "pytorch_lightning",
            {"accelerator": "gpu", "precision": "bf16-mixed", "devices": "1,"},
            "yoke:1",
        ),
        ("lightning.fabric", {"precision": "bf16-mixed", "devices": 1}, "yoke:0"),
        (
            "lightning_fabric",
            {"accelerator": "yoke", "precision": "16-mixed", "devices": [1]},
            "yoke:1",
        ),
    ],
)
def test_one_device_trains_as_the_cpu(package, options, device):
    same_kind = "lightning.fabric" if package.endswith("fabric") else "lightning.pytorch"
    expected, *_ = alone(train, same_kind, {"accelerator": "cpu"}, imports=False)
    weights, types, _, scale = alone(train, package, options)
    dtype = PRECISIONS[options.get("precision", "32-true")]
    assert types == {(device, dtype)}
    assert scale == ("yoke" if dtype == torch.float16 else None)
    assert_trained_alike(weights, expected, weights_of(network()), dtype)


@functools.cache
def on_gloo(package):
    return on_two_ranks(train, package, {"accelerator": "cpu", "devices": 2}, imports=False)[0][0]


@pytest.mark.parametrize("package", ["lightning.pytorch", "lightning.fabric"])
def test_two_devices_train_as_with_gloo(package):
    for rank, found in enumerate(on_two_ranks(train, package, {"accelerator": "yoke"})):
        assert found[1:3] == ({(f"yoke:{rank}", torch.float32)}, "yoke")
        assert_trained_alike(found[0], on_gloo(package), weights_of(network()))


def fit_with_strategy(name):
    from lightning.pytorch import strategies
    from torch.distributed.fsdp import fully_shard

    class Sharded(module_class("lightning.pytorch")):
        def configure_model(self):
            fully_shard(self.network, mesh=self.device_mesh["data_parallel"])

    if name == "backend":
        strategy = strategies.DDPStrategy(process_group_backend="yoke")
        return train(
            "lightning.pytorch", {"accelerator": "cpu", "devices": 2, "strategy": strategy}
        )
    strategy = strategies.ModelParallelStrategy(data_parallel_size=2, tensor_parallel_size=1)
    weights, types, _ = fit("lightning.pytorch", {"strategy": strategy}, model=Sharded())
    return weights, types, dist.get_backend()


@pytest.mark.parametrize(("name", "device"), [("backend", "cpu"), full("sharded", "yoke:0")])
def test_other_strategies_train_as_with_gloo(name, device):
    weights, types, backend, *_ = on_two_ranks(fit_with_strategy, name)[0]
    assert (types, backend) == ({(device, torch.float32)}, "yoke")
    assert_trained_alike(weights, on_gloo("lightning.pytorch"), weights_of(network()))


def fit_with_a_hook():
    from lightning.pytorch.strategies import DDPStrategy

    def drop_gradients(state, bucket):
        (future := torch.futures.Future()).set_result(bucket.buffer().zero_())
        return future

    return fit("lightning.pytorch", {"strategy": DDPStrategy(ddp_comm_hook=drop_gradients)})[0]


def test_ddp_calls_its_communication_hook():
    for weights in on_two_ranks(fit_with_a_hook):
        assert torch.equal(weights, weights_of(network()))


def before_and_after_naming():
    choices = ("auto", "yoke", "auto", "cpu")
    return [train("lightning.fabric", {"accelerator": name})[1].pop()[0] for name in choices]


def test_with_no_accelerator_the_device_is_chosen_once_it_is_named():
    assert alone(before_and_after_naming, env=NOTHING_SET) == ["cpu", "yoke:0", "yoke:0", "cpu"]


def resume():
    from lightning.pytorch.callbacks import DeviceStatsMonitor
    from lightning.pytorch.loggers import CSVLogger

    options = {"accelerator": "yoke", "devices": [1], "precision": "16-mixed"}
    logging = {"logger": CSVLogger("logs"), "log_every_n_steps": 1}
    logging |= {"callbacks": [DeviceStatsMonitor()], "max_epochs": 1}
    half, _, trainer = fit("lightning.pytorch", options | logging)
    assert "allocated_bytes" in Path(trainer.log_dir, "metrics.csv").read_text()
    file = trainer.checkpoint_callback.best_model_path
    loaded = module_class("lightning.pytorch").load_from_checkpoint(file)
    assert loaded.device == torch.device("yoke:1")
    assert torch.equal(weights_of(loaded), half)
    return fit("lightning.pytorch", options)[0], fit("lightning.pytorch", options, file)[0]


def test_a_checkpoint_loads_onto_the_device_and_resumes_exactly():
    assert torch.equal(*alone(resume))


def choose_badly():
    import lightning

    for devices in (3, [2], [0, 0], [-1], "0,5", -2):
        with pytest.raises(ValueError, match=r"from yoke:0 to yoke:1. YOKE_DEVICES"):
            lightning.Trainer(accelerator="yoke", devices=devices)
    assert lightning.Trainer(accelerator="yoke", devices=-1).device_ids == [0, 1]
    lightning.pytorch.__version__ = "3.0.0"
    lightning.Trainer(accelerator="cpu")
    with pytest.raises(RuntimeError, match=r"can't adapt lightning.pytorch 3.0.0"):
        lightning.Trainer(accelerator="yoke")


def test_missing_devices_and_an_unknown_version_are_refused():
    alone(choose_badly)


LAUNCHED = """
import sys, torch, torch_yoke, test_lightning

class Module(test_lightning.module_class("lightning.pytorch")):
    def on_train_end(self):
        assert (self.device.index, torch.distributed.get_backend()) == (self.global_rank, "yoke")

if __name__ == "__main__":
    import lightning
    trainer = lightning.Trainer(accelerator="yoke", strategy=sys.argv[1], max_epochs=2)
    trainer.fit(model := Module(), test_lightning.loader())
    if trainer.is_global_zero:
        torch.save(test_lightning.weights_of(model), "weights.pt")
"""


@pytest.mark.full
@pytest.mark.parametrize("strategy", ["ddp", "ddp_spawn"])
def test_lightning_starts_the_ranks_itself(strategy, tmp_path):
    from programs import run

    (tmp_path / "main.py").write_text(LAUNCHED)
    variables = TWO_DEVICES | {"PYTHONPATH": ":".join(sys.path)}
    run(sys.executable, "main.py", strategy, cwd=tmp_path, env=variables)
    expected = on_gloo("lightning.pytorch")
    assert_trained_alike(torch.load(tmp_path / "weights.pt"), expected, weights_of(network()))
