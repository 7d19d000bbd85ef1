"""The fused cells that PyTorch asks of a device's LSTM and GRU, and has no CPU kernels for."""

import torch
from torch import Tensor

_library = torch.library.Library("aten", "IMPL")


def _plus(gates: Tensor, bias: Tensor | None) -> Tensor:
    return gates if bias is None else gates + bias


def _lstm(
    inputs: Tensor,
    hidden: Tensor,
    cell: Tensor,
    input_bias: Tensor | None = None,
    hidden_bias: Tensor | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    input_gate, forget_gate, candidate, output_gate = (
        _plus(inputs, input_bias) + _plus(hidden, hidden_bias)
    ).chunk(4, 1)
    gates = input_gate, forget_gate, candidate, output_gate = (
        input_gate.sigmoid(),
        forget_gate.sigmoid(),
        candidate.tanh(),
        output_gate.sigmoid(),
    )
    new_cell = forget_gate * cell + input_gate * candidate
    return output_gate * new_cell.tanh(), new_cell, torch.cat(gates, 1)


def _lstm_backward(
    by_output: Tensor | None,
    by_new_cell: Tensor | None,
    cell: Tensor,
    new_cell: Tensor,
    gates: Tensor,
    has_bias: bool,
) -> tuple[Tensor, Tensor, Tensor | None]:
    input_gate, forget_gate, candidate, output_gate = gates.chunk(4, 1)
    if by_output is None:
        by_output = torch.zeros_like(cell)
    squashed = new_cell.tanh()
    by_cell = _plus(by_output * output_gate * (1 - squashed * squashed), by_new_cell)
    by_gates = torch.cat(
        [
            by_cell * candidate * input_gate * (1 - input_gate),
            by_cell * cell * forget_gate * (1 - forget_gate),
            by_cell * input_gate * (1 - candidate * candidate),
            by_output * squashed * output_gate * (1 - output_gate),
        ],
        1,
    )
    return by_gates, by_cell * forget_gate, by_gates.sum(0) if has_bias else None


def _gru(
    inputs: Tensor,
    hidden: Tensor,
    state: Tensor,
    input_bias: Tensor | None = None,
    hidden_bias: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    fresh = _plus(inputs, input_bias).chunk(3, 1)
    carried = _plus(hidden, hidden_bias).chunk(3, 1)
    reset, update = (fresh[0] + carried[0]).sigmoid(), (fresh[1] + carried[1]).sigmoid()
    candidate = (fresh[2] + reset * carried[2]).tanh()
    saved = torch.cat([reset, update, candidate, state, carried[2]], 1)
    return candidate + update * (state - candidate), saved


def _gru_backward(
    by_output: Tensor, saved: Tensor, has_bias: bool
) -> tuple[Tensor, Tensor, Tensor, Tensor | None, Tensor | None]:
    reset, update, candidate, state, carried = saved.chunk(5, 1)
    by_candidate = by_output * (1 - update) * (1 - candidate * candidate)
    by_update = by_output * (state - candidate) * update * (1 - update)
    by_reset = by_candidate * carried * reset * (1 - reset)
    by_inputs = torch.cat([by_reset, by_update, by_candidate], 1)
    by_hidden = torch.cat([by_reset, by_update, by_candidate * reset], 1)
    by_state = by_output * update
    if not has_bias:
        return by_inputs, by_hidden, by_state, None, None
    return by_inputs, by_hidden, by_state, by_inputs.sum(0), by_hidden.sum(0)


def register() -> None:
    _library.impl("_thnn_fused_lstm_cell", _lstm, "PrivateUse1")
    _library.impl("_thnn_fused_lstm_cell_backward_impl", _lstm_backward, "PrivateUse1")
    _library.impl("_thnn_fused_gru_cell", _gru, "PrivateUse1")
    _library.impl("_thnn_fused_gru_cell_backward", _gru_backward, "PrivateUse1")
