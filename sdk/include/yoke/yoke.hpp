// The whole public API. These conventions hold throughout:
//   - Every failure is a yoke::Error. Sizes are in bytes, counts in elements, and times in seconds.
//   - A call on a stream takes it first, or last where it is optional. A Request is its future.
//   - Handles copy cheaply and mean the same thing. A class that owns something only moves.
//   - Nothing in yoke::detail is for users.
#pragma once

#include <yoke/callbacks.hpp>
#include <yoke/communicator.hpp>
#include <yoke/device.hpp>
#include <yoke/error.hpp>
#include <yoke/generator.hpp>
#include <yoke/hooks.hpp>
#include <yoke/ipc.hpp>
#include <yoke/memory.hpp>
#include <yoke/observer.hpp>
#include <yoke/plan.hpp>
#include <yoke/program.hpp>
#include <yoke/reducer.hpp>
#include <yoke/rendezvous.hpp>
#include <yoke/request.hpp>
#include <yoke/store.hpp>
#include <yoke/stream.hpp>
#include <yoke/view.hpp>
