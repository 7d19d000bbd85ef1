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
    admit, keep, candidate, emit = (_plus(inputs, input_bias) + _plus(hidden, hidden_bias)).chunk(
        4, 1
    )
    gates = admit, keep, candidate, emit = (
        admit.sigmoid(),
        keep.sigmoid(),
        candidate.tanh(),
        emit.sigmoid(),
    )
    new_cell = keep * cell + admit * candidate
    return emit * new_cell.tanh(), new_cell, torch.cat(gates, 1)


def _lstm_backward(
    by_output: Tensor | None,
    by_new_cell: Tensor | None,
    cell: Tensor,
    new_cell: Tensor,
    gates: Tensor,
    has_bias: bool,
) -> tuple[Tensor, Tensor, Tensor | None]:
    admit, keep, candidate, emit = gates.chunk(4, 1)
    if by_output is None:
        by_output = torch.zeros_like(cell)
    squashed = new_cell.tanh()
    by_cell = _plus(by_output * emit * (1 - squashed * squashed), by_new_cell)
    by_gates = torch.cat(
        [
            by_cell * candidate * admit * (1 - admit),
            by_cell * cell * keep * (1 - keep),
            by_cell * admit * (1 - candidate * candidate),
            by_output * squashed * emit * (1 - emit),
        ],
        1,
    )
    return by_gates, by_cell * keep, by_gates.sum(0) if has_bias else None


def _gru(
    inputs: Tensor,
    hidden: Tensor,
    state: Tensor,
    input_bias: Tensor | None = None,
    hidden_bias: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    fresh = _plus(inputs, input_bias).chunk(3, 1)
    carried = _plus(hidden, hidden_bias).chunk(3, 1)
    reset, keep = (fresh[0] + carried[0]).sigmoid(), (fresh[1] + carried[1]).sigmoid()
    candidate = (fresh[2] + reset * carried[2]).tanh()
    saved = torch.cat([reset, keep, candidate, state, carried[2]], 1)
    return candidate + keep * (state - candidate), saved


def _gru_backward(
    by_output: Tensor, saved: Tensor, has_bias: bool
) -> tuple[Tensor, Tensor, Tensor, Tensor | None, Tensor | None]:
    reset, keep, candidate, state, carried = saved.chunk(5, 1)
    by_candidate = by_output * (1 - keep) * (1 - candidate * candidate)
    by_keep = by_output * (state - candidate) * keep * (1 - keep)
    by_reset = by_candidate * carried * reset * (1 - reset)
    by_inputs = torch.cat([by_reset, by_keep, by_candidate], 1)
    by_hidden = torch.cat([by_reset, by_keep, by_candidate * reset], 1)
    by_state = by_output * keep
    if not has_bias:
        return by_inputs, by_hidden, by_state, None, None
    return by_inputs, by_hidden, by_state, by_inputs.sum(0), by_hidden.sum(0)


def register() -> None:
    _library.impl("_thnn_fused_lstm_cell", _lstm, "PrivateUse1")
    _library.impl("_thnn_fused_lstm_cell_backward_impl", _lstm_backward, "PrivateUse1")
    _library.impl("_thnn_fused_gru_cell", _gru, "PrivateUse1")
    _library.impl("_thnn_fused_gru_cell_backward", _gru_backward, "PrivateUse1")
