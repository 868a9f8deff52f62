<#
.SYNOPSIS
Deploys origin/main to the server over SSH, and rolls back if it does not come up.

.DESCRIPTION
Hands its parameters to scripts/deploy/main.js, which `npm run deploy` runs too. That script's own
spellings, such as --dry-run, also work. --help explains each parameter.

.EXAMPLE
.\scripts\deploy-alpha.ps1 -HostName root@memory.example.com -IdentityFile ~\.ssh\alpha -DryRun
#>
[CmdletBinding(PositionalBinding = $false)]
param(
    [Alias('Host')] [string] $HostName,
    [Alias('identity-file')] [string] $IdentityFile,
    [Alias('ssh-port')] [string] $SshPort,
    [Alias('ssh-config')] [string] $SshConfig,
    [switch] $Sudo,
    [string] $Path,
    [string] $Service,
    [Alias('health-port')] [string] $HealthPort,
    [Alias('health-seconds')] [string] $HealthSeconds,
    [Alias('dry-run')] [switch] $DryRun,
    [Parameter(ValueFromRemainingArguments = $true)] [string[]] $Rest = @()
)

$node = Get-Command node -CommandType Application -ErrorAction Stop | Select-Object -First 1

$flags = @{
    HostName      = 'host'
    IdentityFile  = 'identity-file'
    SshPort       = 'ssh-port'
    SshConfig     = 'ssh-config'
    Path          = 'path'
    Service       = 'service'
    HealthPort    = 'health-port'
    HealthSeconds = 'health-seconds'
}
$arguments = @(Join-Path $PSScriptRoot 'deploy/main.js')
foreach ($name in $flags.Keys) {
    # An empty value is passed on and refused, rather than falling back to the default server.
    if ($PSBoundParameters.ContainsKey($name)) {
        $arguments += "--$($flags[$name])=$($PSBoundParameters[$name])"
    }
}
if ($Sudo) { $arguments += '--sudo' }
if ($DryRun) { $arguments += '--dry-run' }

& $node @arguments @Rest
exit $LASTEXITCODE
