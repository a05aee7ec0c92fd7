"""Fits any game's model to its samples, with JAX's gradients and Optax's Adam."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from plywise.core.design import CompiledModel, Model, Parameters
from plywise.core.networks import Dimensions

_WARM_UP_STEPS = 50
# A value's error is small beside a move's, but matters more.
_CHANCE_WEIGHT, _MARGIN_WEIGHT = 6.0, 2.0


class Losses(NamedTuple):
    """The mean error of the values, and the cross-entropy of the best moves."""

    value: float
    policy: float


class Fitter:
    def __init__(
        self, model: Model, parameters: Parameters, by_margin: bool, sample_type: Any
    ) -> None:
        """It compiles at once, which also takes most of the memory that it will need."""
        self._model, self._by_margin = model, by_margin
        self._adam = optax.scale_by_adam(b2=0.995)
        self._parameters = jax.tree.map(jnp.asarray, parameters)
        self._moments = self._adam.init(self._parameters)
        self._key, self._steps = jax.random.key(0), 0
        self._descend: Callable[..., Any] = jax.jit(self._step, donate_argnums=(0, 1))
        self._measure: Callable[..., Any] = jax.jit(self._losses)
        if isinstance(model, CompiledModel):
            self._descend = functools.partial(_compiled_step, model, jax.jit(self._update))
            self._measure = self._losses
        self._blend = jax.jit(optax.incremental_update)
        blank = np.zeros((2, model.batch), sample_type)
        self.losses([blank])
        self.fit(lambda count: blank, 0.0, lambda drawn: 1)
        self._moments, self._steps = self._adam.init(self._parameters), 0

    @property
    def parameters(self) -> Parameters:
        return {name: np.array(each) for name, each in self._parameters.items()}

    def _losses(self, parameters: Parameters, items: Any, labels: Any, key: Any) -> tuple[Any, Any]:
        values, logits, listed, best = self._model.predict(parameters, items, key)
        if self._by_margin:
            loss = _MARGIN_WEIGHT * optax.huber_loss(values, labels).mean()
            error = jnp.abs(values - labels).mean() * self._model.scale
        else:
            loss = _CHANCE_WEIGHT * optax.sigmoid_binary_cross_entropy(values, labels).mean()
            error = jnp.abs(jax.nn.sigmoid(values) - labels).mean()
        surprise = jnp.zeros(())
        if logits is not None:
            # The floor is far from any logit, but keeps clear of denormal numbers, which are slow.
            chances = jax.nn.log_softmax(jnp.where(listed, logits, -40))
            is_best = listed & (jnp.arange(logits.shape[-1]) == best[..., None])
            surprise = -(chances * is_best).sum() / jnp.maximum(is_best.sum(), 1)
        return loss + surprise, (error, surprise)

    def _step(
        self, parameters: Parameters, moments: Any, key: Any, items: Any, labels: Any, rate: Any
    ) -> tuple[Parameters, Any, Any]:
        key, used = jax.random.split(key)
        slopes, _ = jax.grad(self._losses, has_aux=True)(parameters, items, labels, used)
        return *self._update(parameters, moments, slopes, rate), key

    def _update(
        self, parameters: Parameters, moments: Any, slopes: Parameters, rate: Any
    ) -> tuple[Parameters, Any]:
        updates, moments = self._adam.update(slopes, moments)
        decays = self._model.decays
        stepped = {
            name: each - rate * (updates[name] + decays[name] * each)
            for name, each in parameters.items()
        }
        return stepped, moments

    def fit(
        self, draw: Callable[[int], Any], rate: float, progress: Callable[[int], float]
    ) -> Parameters:
        """Descend until `progress`, given the samples so far, reaches 1.

        Returns the mean of the later steps' parameters, which is steadier than the last.
        """
        mean, averaged, steps, done = None, 0, 0, 0.0
        while done < 1:
            batch, steps, self._steps = draw(self._model.batch), steps + 1, self._steps + 1
            self._key.block_until_ready()  # no queue of steps may outlast the time
            self._parameters, self._moments, self._key = self._descend(
                self._parameters,
                self._moments,
                self._key,
                batch["items"],
                batch["label"],
                rate * min(self._steps / _WARM_UP_STEPS, 1),
            )
            done = progress(batch.size * steps)
            if done >= 1 or (done > 0.5 and steps % 8 == 0):
                averaged += 1
                mean = self._blend(self._parameters, mean or self._parameters, 1 / averaged)
        return jax.tree.map(np.array, mean)  # type: ignore[no-any-return]

    def losses(self, batches: list[Any]) -> Losses:
        measured = [
            self._measure(self._parameters, each["items"], each["label"], self._key)[1]
            for each in batches
        ]
        return Losses(*map(float, np.mean(measured, axis=0)))


def _compiled_step(
    model: CompiledModel,
    update: Callable[..., tuple[Parameters, Any]],
    parameters: Parameters,
    moments: Any,
    key: Any,
    items: Any,
    labels: Any,
    rate: float,
) -> tuple[Parameters, Any, Any]:
    slopes = model.slopes(parameters, items, labels, _CHANCE_WEIGHT)
    return *update(parameters, moments, slopes, rate), key


def quantise(weights: Parameters) -> dict[str, tuple[Dimensions, bytes]]:
    return {
        name: (
            each.shape,
            np.rint(np.nan_to_num(np.asarray(each))).clip(-32767, 32767).astype("<i2").tobytes(),
        )
        for name, each in weights.items()
    }
