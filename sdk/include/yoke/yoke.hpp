// The whole public API.
#pragma once

#include <yoke/callbacks.hpp>
#include <yoke/communicator.hpp>
#include <yoke/device.hpp>
#include <yoke/error.hpp>
#include <yoke/generator.hpp>
#include <yoke/hooks.hpp>
#include <yoke/plan.hpp>
#include <yoke/reducer.hpp>
#include <yoke/rendezvous.hpp>
#include <yoke/request.hpp>
#include <yoke/store.hpp>
#include <yoke/stream.hpp>
#include <yoke/view.hpp>
