import type { Command } from 'commander'
import { withSettingFlags } from '../flags'
import { command } from './define'

export function addPresetCommands(program: Command): void {
  const preset = command(program, 'preset', 'see which plugins run, and with what settings', 'cinch preset show coding')

  command(preset, 'list', 'list the presets', 'cinch preset list')
    .option('--json', 'print JSON')
    .action(async (flags) => (await import('../commands/preset')).list(flags))

  withSettingFlags(
    command(preset, 'show [name]', "print the composed rows, with each value's source", 'cinch preset show'),
  )
    .option('--json', 'print JSON')
    .action(async (name, flags) => (await import('../commands/preset')).show(name, flags))
}

export function addPluginCommands(program: Command): void {
  const plugin = command(program, 'plugin', 'write, add and check plugins', 'cinch plugin new weather')

  command(plugin, 'new <name>', 'make a plugin with a test', 'cinch plugin new weather')
    .option('--project', "in this project's .cinch, and not among your own")
    .option('--client', 'with a browser half, for the workbench')
    .action(async (name, flags) => (await import('../commands/plugin/new')).create(name, flags))

  command(plugin, 'add <source>', 'add a plugin from a path, an npm name or a git URL', 'cinch plugin add ./weather.ts')
    .option('--name <name>', "the row's name")
    .action(async (source, flags) => (await import('../commands/plugin/add')).add(source, flags))

  withSettingFlags(command(plugin, 'list', "show each row's state", 'cinch plugin list'))
    .option('--json', 'print JSON')
    .action(async (flags) => (await import('../commands/plugin/list')).list(flags))

  command(plugin, 'test <name|path>', "run a plugin's tests", 'cinch plugin test weather').action(async (name) =>
    (await import('../commands/plugin/run-tests')).runTests(name),
  )

  command(plugin, 'rm <name>', 'remove a plugin of your own', 'cinch plugin rm weather')
    .option('--project', "one of this project's")
    .action(async (name, flags) => (await import('../commands/plugin/remove')).remove(name, flags))
}

export function addMcpCommands(program: Command): void {
  const mcp = command(program, 'mcp', 'check MCP servers, and log in to hosted ones', 'cinch mcp list')

  withSettingFlags(command(mcp, 'list', 'start each server, and show what it offers', 'cinch mcp list'))
    .option('--json', "print JSON, with the tools' names")
    .action(async (flags) => (await import('../commands/mcp')).list(flags))

  withSettingFlags(command(mcp, 'login <server>', 'log in with a browser', 'cinch mcp login tracker')).action(
    async (server, flags) => (await import('../commands/mcp')).login(server, flags),
  )

  withSettingFlags(command(mcp, 'logout <server>', 'forget a login', 'cinch mcp logout tracker')).action(
    async (server, flags) => (await import('../commands/mcp')).logout(server, flags),
  )
}
