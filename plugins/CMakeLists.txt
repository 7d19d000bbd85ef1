yoke_shipped_plugin(cpu cpu/arena.cpp cpu/cpu.cpp)
